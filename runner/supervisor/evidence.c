#include "supervisor/evidence.h"

#include <stdlib.h>
#include <uv.h>

#include "base/files.h"
#include "supervisor/drivers.h"

/* The simulator is slow. Its word is not worth a long wait, unless an accusation rests on it. */
static const double oclgrind_seconds = 5;
/* Its race detector keeps about a hundred bytes for each byte of a buffer. */
static const uint64_t largest_simulated_buffer = 4 * MEBIBYTE;

static uv_once_t oclgrind_once = UV_ONCE_INIT;
static Target oclgrind; /* without a name where it is not installed */

static void discover_oclgrind(void)
{
    char *library = find_oclgrind();
    if (!library)
        return;
    json_t *named = json_pack("[o]", json_text(library));
    json_t *checks = json_pack("{ss ss ss}", "OCLGRIND_DATA_RACES", "1", "OCLGRIND_UNINITIALIZED",
                               "1", "OCLGRIND_MAX_ERRORS", "3");
    Discovery discovery = discover(named, checks, DEFAULT_TIMEOUT_SECONDS, 1);
    if (json_array_size(discovery.devices))
        oclgrind = target_of(&discovery, json_array_get(discovery.devices, 0));
    free_discovery(&discovery);
    json_decref(named);
    json_decref(checks);
    free(library);
}

const Target *oclgrind_target(void)
{
    uv_once(&oclgrind_once, discover_oclgrind);
    return oclgrind.name ? &oclgrind : NULL;
}

void forget_oclgrind(void)
{
    free_target(&oclgrind);
}

static bool has_a_large_buffer(const Attempt *attempt)
{
    for (const Step *step = attempt->steps; step < attempt->steps + attempt->step_count; step++) {
        if (step->kind != STEP_CALL || !equal(step->call.name, "clCreateBuffer"))
            continue;
        const Value *size = find_value(step->call.arguments, "size");
        if (size && size->kind == VALUE_NUMBER && size->number > largest_simulated_buffer)
            return true;
    }
    return false;
}

static void ask_oclgrind(Investigation *investigation, const Attempt *deciding, bool is_decisive)
{
    if (!oclgrind_target())
        return;
    Inquiry *inquiry = &investigation->inquiry;
    inquiry->oclgrind_version = oclgrind.driver_version;
    if (has_a_large_buffer(deciding)) {
        inquiry->oclgrind_excuse =
            "A buffer is larger than the 4 MiB that it is asked to simulate.";
        return;
    }
    const Settings *of_run = investigation->bench->settings;
    Settings settings = {
        .timeout = is_decisive ? MAX_OF(of_run->timeout, oclgrind_seconds) : oclgrind_seconds,
        .seed = of_run->seed,
    };
    Bench simulator = {&oclgrind, &settings};
    /* With its optimiser, Oclgrind 21.10 gets one generated kernel in twenty wrong. */
    Request request = {.extra_options =
                           investigation->listing->is_generated ? "-cl-opt-disable" : NULL};
    investigation->simulated = attempt_apart(&simulator, investigation->listing, request);
    inquiry->oclgrind = &investigation->simulated;
}

static bool is_unchecked(const Result *result)
{
    bool is_any_part = false;
    for (size_t i = 0; i < result->part_count; i++)
        is_any_part |= result->parts[i].verdict.kind == KIND_UNCHECKED;
    return is_any_part || result->verdict.kind == KIND_UNCHECKED;
}

void gather_evidence(Investigation *investigation)
{
    Bench *bench = investigation->bench;
    Result result = judge_so_far(investigation);
    Verdict verdict = result.verdict;
    bool is_decisive = is_unchecked(&result);
    free_result(&result);
    const Attempt *deciding = &investigation->inquiry.attempts[verdict.attempt];
    bool may_be_the_kernel = (verdict.harm == HARM_WRONG_DATA || verdict.harm == HARM_CRASH) &&
                             find_call(deciding, "clBuildProgram");

    /* One try says nothing of a failure that comes and goes. */
    if (may_be_the_kernel && !verdict.is_flaky && may_attempt_again(bench)) {
        Request request = {.is_probe = true, .extra_options = "-cl-opt-disable"};
        investigation->unoptimized = attempt_apart(bench, investigation->listing, request);
        investigation->inquiry.unoptimized = &investigation->unoptimized;
    }
    if ((may_be_the_kernel || is_decisive) && !stop_is_requested())
        ask_oclgrind(investigation, deciding, is_decisive);
}
