#include "supervisor/evidence.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "base/files.h"
#include "base/os.h"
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
    json_t *checks = json_pack("{ss ss ss}", "OCLGRIND_DATA_RACES", "1", "OCLGRIND_UNINITIALIZED",
                               "1", "OCLGRIND_MAX_ERRORS", "3");
#ifdef OS_IS_MACOS /* There is no loader, so it takes the framework's place. */
    json_t *named = NULL;
    put_text(checks, "CLCANARY_LOADER", library);
#else
    json_t *named = json_pack("[o]", json_text(library));
#endif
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

static char **with_setting(Arena *arena, char **environment, const char *setting)
{
    size_t count = 0, name_length = strcspn(setting, "=") + 1;
    while (environment[count])
        count++;
    char **changed = arena_keep(arena, allocate((count + 2) * sizeof *changed)), **end = changed;
    for (char **each = environment; *each; each++)
        if (strncmp(*each, setting, name_length) != 0)
            *end++ = *each;
    *end = (char *)setting;
    return changed;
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

char *find_debugger(void)
{
    char *gdb = find_program("gdb");
#ifdef OS_IS_MACOS /* Without these tools, lldb is a stub that opens a window. */
    if (!is_folder("/Library/Developer/CommandLineTools") && !is_folder("/Applications/Xcode.app"))
        return gdb;
#endif
    return gdb ? gdb : find_program("lldb");
}

/* gdb starts a frame's line with "#0", and lldb with "frame #0". */
static char *frames_in(const char *output)
{
    Text frames = {0};
    char *lines = copy_text(output ? output : ""), *cursor = lines;
    for (char *line; (line = next_field(&cursor, "\n")) != NULL;) {
        line += strspn(line, " *");
        line += starts_with(line, "frame #") ? strlen("frame ") : 0;
        if (glob_matches("#0 *", line) || glob_matches("#0:*", line))
            frames.length = 0; /* the first is also shown where it stops */
        if (*line == '#' && isdigit((unsigned char)line[1]))
            text_add(&frames, "%s\n", line);
    }
    free(lines);
    if (frames.data && strstr(frames.data, "\n#1"))
        return frames.data;
    free(frames.data); /* that is only where it was attached */
    return NULL;
}

static void take_backtrace(Investigation *investigation, const Attempt *crashed, const char *signal)
{
    char *debugger = starts_with(signal, "SIG") ? find_debugger() : NULL;
    if (!debugger)
        return;
    Request request = {.is_probe = true,
                       .first_part = crashed->first_part,
                       .debugger = debugger,
                       .fatal_signal = signal};
    Attempt attempt = attempt_apart(investigation->bench, investigation->listing, request);
    investigation->inquiry.backtrace = arena_keep(&investigation->arena, frames_in(attempt.output));
    free_attempt(&attempt);
    free(debugger);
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
