#include "supervisor/attempt.h"

#include <string.h>
#include <uv.h>

#include "base/json.h"

enum { MOST_CALLBACKS = 32 };

typedef struct {
    json_t *result, *steps, *trials;
    json_t *stance; /* the rule in force, and whether a crash would break it */
    Label doing;    /* a call outside the steps */
    Label part;     /* the named part in progress */
    bool is_in_trial, has_verdict;
} Attempt;

static void append_to(json_t *object, const char *key, json_t *item)
{
    if (!get(object, key))
        put(object, key, json_array());
    json_array_append(get(object, key), item);
}

static void take_event(Attempt *attempt, Worker *worker, const char *kind, json_t *with)
{
    json_t *result = attempt->result, *steps = attempt->steps;
    if (equal(kind, "step")) {
        json_array_append(steps, with);
    } else if (equal(kind, "amend")) {
        json_object_update(json_array_get(steps, json_array_size(steps) - 1), with);
    } else if (equal(kind, "rewind")) {
        while (json_array_size(steps) > count_of_json(with))
            json_array_remove(steps, json_array_size(steps) - 1);
    } else if (equal(kind, "stance")) {
        json_object_update(attempt->stance, with);
    } else if (equal(kind, "observe")) {
        json_object_update(get(result, "observed"), with);
    } else if (equal(kind, "size")) {
        json_object_set(result, "searchable", with);
    } else if (equal(kind, "begin")) {
        attempt->part = label("%s: ", text_of_json(with));
    } else if (equal(kind, "part")) {
        append_to(result, "parts", with);
        attempt->part = (Label){""};
    } else if (equal(kind, "trial")) {
        attempt->is_in_trial = true;
    } else if (equal(kind, "tried")) {
        json_array_append(attempt->trials, with);
        attempt->is_in_trial = false;
    } else if (equal(kind, "callback")) {
        if (json_array_size(get(result, "callbacks")) < MOST_CALLBACKS)
            append_to(result, "callbacks", with);
    } else if (equal(kind, "doing")) {
        attempt->doing = label("%s", text_of_json(with));
    } else if (equal(kind, "renew")) {
        worker_renew_deadline(worker);
    } else if (equal(kind, "verdict")) {
        json_object_update(result, with);
        attempt->has_verdict = true;
    }
}

/* The call that the driver was busy with: one that has not returned, or a command just queued,
 * which runs on the driver's own threads. NULL where the worker was in our own code. */
static const json_t *step_in_progress(const json_t *steps, size_t *index)
{
    for (*index = json_array_size(steps); *index > 0;) {
        const json_t *step = json_array_get(steps, --*index);
        if (get(step, "check"))
            continue;
        bool is_queued =
            equal(get_text(step, "call"), "clEnqueueNDRangeKernel") && get_count(step, "code") == 0;
        return !get(step, "code") || is_queued ? step : NULL;
    }
    return NULL;
}

static void record_ending(Attempt *attempt, Ending ending)
{
    json_t *result = attempt->result;
    size_t index;
    const json_t *step = step_in_progress(attempt->steps, &index);
    bool has_begun = json_array_size(attempt->steps) > 0;
    const char *call = step ? get_text(step, "call") : has_begun ? "" : attempt->doing.text;
    /* These come from outside, as when the system runs out of memory. */
    bool was_killed = equal(ending.signal.text, "SIGKILL") || equal(ending.signal.text, "SIGTERM");
    bool is_crash = ending.status == STATUS_CRASH;

    put_text(result, "status", status_name(ending.status));
    put(result, "violates_spec",
        json_boolean(is_crash && step && !was_killed && get_flag(attempt->stance, "may_accuse")));
    put_format(result, "message", "%sThe process %s%s%s%s.", attempt->part.text, ending.phrase.text,
               *call       ? " in "
               : has_begun ? " between two OpenCL calls"
                           : "",
               call,
               was_killed ? ". That signal came from outside, perhaps for lack of memory" : "");
    put_field_of(result, "rule", attempt->stance);
    if (*call)
        put_text(result, "call", call);
    if (has_begun)
        put(result, "decided_by", json_count(index));
    if (*ending.signal.text)
        put_text(result, "signal", ending.signal.text);
    else if (is_crash)
        put(result, "exit_code", json_integer(ending.exit_code));
}

/* Leaves `trials` in the result: what a new worker needs to go on past the crash. */
static void record_crashed_trial(Attempt *attempt)
{
    json_t *trial = json_object();
    put_field_of(trial, "status", attempt->result);
    put_field_of(trial, "rule", attempt->result);
    json_array_append_new(attempt->trials, trial);
    json_object_set(attempt->result, "trials", attempt->trials);
}

/* A driver that cannot write its own cache or temporary files is not the one at fault. */
static void excuse_full_disk(json_t *result)
{
    static const char *const symptoms[] = {"No space left on device", "Disk quota exceeded",
                                           "File too large"};
    const char *log = get_text(find_by(get(result, "steps"), "call", "clBuildProgram"), "log");
    for (size_t i = 0; i < COUNT_OF(symptoms) && is_finding(status_of(result)); i++)
        if (strstr(get_text(result, "output"), symptoms[i]) || strstr(log, symptoms[i])) {
            put(result, "violates_spec", json_false());
            put(result, "setup_problem", json_true());
        }
}

void retire_worker(Bench *bench)
{
    worker_stop(bench->worker);
    bench->worker = NULL;
    bench->attempts = bench->history.count = 0;
}

static json_t *make_request(const Bench *bench, const Listing *listing, json_t *extras)
{
    json_t *request =
        json_pack("{so so}", "case", json_text(listing->id), "path", json_text(listing->path));
    put_field_of(request, "timeout", bench->settings);
    put_field_of(request, "thorough", bench->settings);
    put_field_of(request, "seed", bench->settings);
    if (!bench->worker)
        json_object_set(request, "device", (json_t *)bench->device);
    json_object_update_new(request, extras);
    return request;
}

json_t *attempt_case(Bench *bench, const Listing *listing, json_t *extras)
{
    uint64_t start = uv_hrtime();
    json_t *request = make_request(bench, listing, extras);
    if (!bench->worker)
        bench->worker = worker_start(bench->environment);
    worker_send(bench->worker, request, json_number_value(get(request, "timeout")));

    Attempt attempt = {
        .result = blank_result(listing->id, get_text(bench->device, "id"), STATUS_NONE, ""),
        .steps = json_array(),
        .trials = json_array(),
        .stance = json_object(),
    };
    for (json_t *event; !attempt.has_verdict && (event = worker_next_event(bench->worker));) {
        take_event(&attempt, bench->worker, get_text(event, "event"), get(event, "with"));
        json_decref(event);
    }
    if (!attempt.has_verdict)
        record_ending(&attempt, worker_ending(bench->worker));
    if (attempt.is_in_trial && status_of(attempt.result) == STATUS_CRASH)
        record_crashed_trial(&attempt);
    json_decref(attempt.trials);
    json_decref(attempt.stance);

    json_t *result = attempt.result;
    worker_take_output(bench->worker, result);
    put(result, "milliseconds", json_count((uv_hrtime() - start) / 1000000));
    put(result, "earlier_cases", json_count(bench->attempts));
    json_object_del(result, "steps"); /* so that the long field comes last */
    put(result, "steps", attempt.steps);
    excuse_full_disk(result);
    bench->history.cases[bench->history.count++] = listing;
    bench->attempts++;
    if (!get_flag(result, "is_reusable") || get_flag(bench->settings, "isolate") ||
        bench->attempts == MOST_CASES_PER_WORKER)
        retire_worker(bench);
    return result;
}

json_t *attempt_apart(const json_t *device, char **environment, const json_t *settings,
                      const Listing *listing, json_t *extras)
{
    Bench bench = {device, environment, .settings = settings};
    json_t *attempt = attempt_case(&bench, listing, extras);
    retire_worker(&bench);
    return attempt;
}

bool same_outcome(const json_t *a, const json_t *b)
{
    return status_of(a) == status_of(b) &&
           get_count(get(a, "error"), "code") == get_count(get(b, "error"), "code");
}
