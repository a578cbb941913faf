#include "supervisor/bench.h"

#include <uv.h>

#include "supervisor/collector.h"

/* A search may take this many of the case's deadlines. */
enum { DEADLINES_PER_SEARCH = 3 };

void retire_worker(Bench *bench)
{
    worker_stop(bench->worker);
    bench->worker = NULL;
    bench->history.count = 0;
}

static void send_request(Bench *bench, const Listing *listing, Request request)
{
    const Settings *settings = bench->settings;
    request.case_id = listing->about.id;
    request.path = listing->is_users ? listing->file : NULL;
    request.timeout = settings->timeout;
    request.seed = settings->seed;
    request.is_thorough = settings->is_thorough;
    request.is_gentle = settings->is_gentle;
    request.spares_the_gpu = bench->earlier_gpu_resets > 0;
    request.results_folder = request.is_probe ? NULL : settings->results_folder;
    if (!bench->worker) {
        bench->worker = worker_start(bench->target->environment);
        worker_send_line(bench->worker, bench->target->opening_line);
    }
    worker_send(bench->worker, to_json(map_request, &request), request.timeout);
}

/* A case that may stall a GPU is taken to have done so, however soon its launch was ended. */
static void watch_the_gpu(Bench *bench, const Listing *listing, const Attempt *attempt)
{
    if (bench->target->device.is_cpu)
        return;
    bool may_stall = listing->about.tags & MAY_STALL;
    bool has_hung = status_of_attempt(bench, attempt) == STATUS_TIMEOUT;
    bool is_upset = attempt->launch_ending != LAUNCHES_ENDED || (may_stall && has_hung);
    bench->has_upset_gpu |= is_upset;
    bench->has_reset_gpu |= is_upset && (may_stall || attempt->launch_ending == LAUNCH_CUT_SHORT);
}

Attempt attempt_case(Bench *bench, const Listing *listing, Request request)
{
    uint64_t start = uv_hrtime();
    send_request(bench, listing, request);
    Attempt attempt = collect_attempt(bench->worker, request.first_part);
    attempt.milliseconds = (uv_hrtime() - start) / 1000000;
    attempt.earlier_cases = bench->history.count;
    watch_the_gpu(bench, listing, &attempt);

    bench->history.cases[bench->history.count++] = listing;
    if (!attempt.is_reusable || bench->settings->isolates ||
        bench->history.count == MOST_CASES_PER_WORKER)
        retire_worker(bench);
    return attempt;
}

Attempt attempt_apart(Bench *bench, const Listing *listing, Request request)
{
    retire_worker(bench);
    Attempt attempt = attempt_case(bench, listing, request);
    retire_worker(bench);
    return attempt;
}

bool may_attempt_again(const Bench *bench)
{
    return !bench->has_upset_gpu && !stop_is_requested();
}

bool may_search_on(const Bench *bench, uint64_t start)
{
    double seconds = (double)(uv_hrtime() - start) / 1e9;
    return may_attempt_again(bench) && seconds < DEADLINES_PER_SEARCH * bench->settings->timeout;
}

Status status_of_attempt(const Bench *bench, const Attempt *attempt)
{
    unsigned version = bench->target->device.version;
    return status_of_outcome(worst_outcome(attempt, version), version);
}
