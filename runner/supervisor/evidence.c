#include "supervisor/evidence.h"

#include "base/environment.h"
#include "base/files.h"
#include "supervisor/backtrace.h"
#include "supervisor/simulator.h"

/* The simulator is slow. Its word is not worth a long wait, unless an accusation rests on it. */
static const double oclgrind_seconds = 5;
/* Its race detector keeps about a hundred bytes for each byte of a buffer. */
static const uint64_t largest_simulated_buffer = 4 * MEBIBYTE;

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
    inquiry->oclgrind_version = oclgrind_target()->driver_version;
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
    /* With its optimiser, Oclgrind 21.10 gets one generated kernel in twenty wrong. */
    Request request = {.extra_options =
                           investigation->listing->is_generated ? "-cl-opt-disable" : NULL};
    investigation->simulated =
        simulate(oclgrind_target(), investigation->listing, &settings, request);
    inquiry->oclgrind = &investigation->simulated;
}

static bool is_unchecked(const Result *result)
{
    bool is_any_part = false;
    for (size_t i = 0; i < result->part_count; i++)
        is_any_part |= result->parts[i].verdict.kind == KIND_UNCHECKED;
    return is_any_part || result->verdict.kind == KIND_UNCHECKED;
}

static void try_switches(Investigation *investigation)
{
    Bench *bench = investigation->bench;
    Inquiry *inquiry = &investigation->inquiry;
    const Target *plain = bench->target;
    inquiry->switched = arena_keep(
        &investigation->arena, allocate((plain->switches.count + 1) * sizeof *inquiry->switched));
    for (size_t i = 0; i < plain->switches.count && may_attempt_again(bench); i++) {
        Target switched = *plain;
        switched.environment =
            with_setting(&investigation->arena, plain->environment, plain->switches.items[i]);
        if (plain->without_cache)
            switched.environment =
                with_setting(&investigation->arena, switched.environment, plain->without_cache);
        bench->target = &switched;
        inquiry->switched[inquiry->switched_count++] =
            (SwitchedAttempt){plain->switches.items[i], attempt_apart(bench, investigation->listing,
                                                                      (Request){.is_probe = true})};
        bench->target = plain;
    }
}

void gather_evidence(Investigation *investigation)
{
    Bench *bench = investigation->bench;
    Result result = judge_so_far(investigation);
    mark_known_issues(&bench->target->known_issues, &result);
    Verdict verdict = result.verdict;
    bool is_decisive = is_unchecked(&result);
    bool is_spared = verdict.known_issue && bench->settings->spares_known_findings;
    free_result(&result);
    const Attempt *deciding = &investigation->inquiry.attempts[verdict.attempt];
    bool may_be_the_kernel = (verdict.harm == HARM_WRONG_DATA || verdict.harm == HARM_CRASH) &&
                             find_call(deciding, "clBuildProgram");

    /* One try says nothing of a failure that comes and goes. */
    if (may_be_the_kernel && !verdict.is_flaky && may_attempt_again(bench)) {
        Request request = {.is_probe = true, .extra_options = "-cl-opt-disable"};
        investigation->unoptimized = attempt_apart(bench, investigation->listing, request);
        investigation->inquiry.unoptimized = &investigation->unoptimized;
        if (!is_spared)
            try_switches(investigation);
    }
    if (verdict.outcome.signal && !is_spared && may_attempt_again(bench))
        take_backtrace(investigation, deciding, verdict.outcome.signal);
    bool may_be_invalid_c = investigation->listing->is_users &&
                            !investigation->listing->is_generated && log_of_refused_build(deciding);
    if ((may_be_the_kernel || is_decisive || may_be_invalid_c) && !stop_is_requested())
        ask_oclgrind(investigation, deciding, is_decisive);
}
