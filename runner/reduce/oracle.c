#include "reduce/oracle.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "kernel_file/tokens.h"
#include "kernel_file/writer.h"
#include "model/oclgrind.h"
#include "supervisor/drivers.h"
#include "supervisor/reference.h"
#include "supervisor/simulator.h"

/* From its compiler's warnings of undefined behaviour that does not show at run time. */
static const char *const dangers[] = {
    "does not return a value", "should return a value",  "unsequenced",
    "type specifier missing",  "incompatible integer",   "incompatible pointer",
    "by zero is undefined",    "overflow in expression", "end of the array",
    "beginning of the array",  "is uninitialized",       "stack memory",
};

/* A compiler may leak. */
enum { PROGRAMS_PER_WORKER = 24 };

/* Its optimiser would hide what is undefined, and has faults of its own. */
static const char *oclgrind_options(const KernelFile *file)
{
    return strstr(file->source, "sincos") ? "-cl-opt-disable " OCLGRIND_SINCOS_OPTION
                                          : "-cl-opt-disable";
}

double seconds_now(void)
{
    return (double)uv_hrtime() / 1e9;
}

void set_witness(Witness *witness, const Target *target, double patience)
{
    *witness = (Witness){{target, &witness->settings}, {patience}, patience};
}

void close_oracle(Oracle *oracle)
{
    retire_worker(&oracle->suspect.bench);
    retire_worker(&oracle->reference.bench);
    retire_worker(&oracle->oclgrind.bench);
}

bool has_time(const Oracle *oracle)
{
    return seconds_now() < oracle->deadline && may_attempt_again(&oracle->suspect.bench) &&
           may_attempt_again(&oracle->reference.bench);
}

/* A launch on a GPU is never cut short for our own deadline. */
static Bench *prepared(const Oracle *oracle, Witness *witness)
{
    double left = MAX_OF(oracle->deadline - seconds_now(), 1);
    bool may_cut = oracle->is_reducing && witness->bench.target->device.is_cpu;
    witness->settings.timeout = may_cut ? MIN_OF(witness->patience, left) : witness->patience;
    if (witness->bench.history.count >= PROGRAMS_PER_WORKER)
        retire_worker(&witness->bench);
    return &witness->bench;
}

static Attempt attempt_file(Bench *bench, const KernelFile *file, const char *options)
{
    char *folder = format("%s/candidate", scratch_folder()), *path = format("%s/kernel.cl", folder);
    make_folders(folder);
    char *problem = write_kernel_file(file, path);
    Listing listing = listing_of_file(path);
    Attempt attempt = {0};
    if (problem)
        attempt.body =
            (Outcome){SYMPTOM_OWN_MISTAKE, .message = arena_keep(&attempt.arena, problem)};
    else
        attempt = attempt_case(bench, &listing,
                               (Request){.working_folder = scratch_folder(),
                                         .is_probe = true,
                                         .is_a_search = file->test_count <= 1,
                                         .extra_options = options});
    remove_tree(folder);
    free(path);
    free(folder);
    return attempt;
}

static const Outcome *outcome_of(const Bench *bench, const Attempt *attempt)
{
    return worst_outcome(attempt, bench->target->device.version);
}

/* Takes over the attempt. */
static bool has_passed(const Bench *bench, Attempt attempt)
{
    bool passed = status_of_attempt(bench, &attempt) == STATUS_PASS;
    free_attempt(&attempt);
    return passed;
}

/* After a few complaints an Oclgrind process keeps quiet for good. */
static OclgrindView view_of(Oracle *oracle, const Attempt *attempt)
{
    if (attempt->output && strstr(attempt->output, "Kernel: "))
        retire_worker(&oracle->oclgrind.bench);
    return oclgrind_view(attempt, &(Listing){.is_kernel_file = true});
}

/* A bit for each. */
static unsigned dangers_in(const Attempt *attempt)
{
    const CallStep *build = find_call(attempt, "clBuildProgram");
    unsigned found = 0;
    for (size_t i = 0; build && build->reply.log && i < COUNT_OF(dangers); i++)
        found |= (unsigned)(strstr(build->reply.log, dangers[i]) != NULL) << i;
    return found;
}

static bool fails_alike(Oracle *oracle, const KernelFile *file)
{
    Bench *bench = prepared(oracle, &oracle->suspect);
    Attempt attempt = attempt_file(bench, file, NULL);
    Sighting sighting = sighting_of(bench, &attempt, outcome_of(bench, &attempt));
    free_attempt(&attempt);
    return are_alike(&sighting, &oracle->wanted) && has_time(oracle);
}

static bool passes_on_reference(Oracle *oracle, const KernelFile *file)
{
    Witness *reference = &oracle->reference;
    return !reference->bench.target ||
           has_passed(&reference->bench, attempt_file(prepared(oracle, reference), file, NULL));
}

static char *message_of(const Outcome *outcome)
{
    return copy_text(outcome->message ? outcome->message : "");
}

static FirstLook look_at(const Bench *bench, const Attempt *attempt)
{
    const Outcome *outcome = outcome_of(bench, attempt);
    if (outcome->symptom == SYMPTOM_OWN_MISTAKE || outcome->symptom == SYMPTOM_VANISHED ||
        outcome->is_setup_problem)
        return IT_CANNOT_BE_RUN;
    return is_finding(status_of_attempt(bench, attempt)) ? IT_SHOWS : IT_DOES_NOT_SHOW;
}

/* A candidate may loop for ever, so it gets little more time than the present file takes. */
static void fit_patience(Oracle *oracle)
{
    if (oracle->is_simulated)
        oracle->oclgrind.patience = 2 + 2 * oracle->simulated_seconds;
}

/* The file itself is run where there is one, so that a complaint has the user's line numbers. The
 * candidates then go to the same target. */
static Attempt simulate_first_file(Oracle *oracle, const Target *target, const KernelFile *file)
{
    oracle->oclgrind.bench.target = target;
    Bench *bench = prepared(oracle, &oracle->oclgrind);
    Listing listing = listing_of_file(file->name);
    const char *options = oclgrind_options(file);
    Attempt attempt = !oracle->has_mended && is_file(file->name)
                          ? simulate(target, &listing, bench->settings,
                                     (Request){.is_probe = true, .extra_options = options})
                          : attempt_file(bench, file, options);
    retire_worker(bench);
    return attempt;
}

static FirstLook ask_oclgrind(Oracle *oracle, const KernelFile *file, const Attempt *on_suspect,
                              char **detail)
{
    Listing listing = listing_of_file(file->name);
    Attempt attempt = simulate_first_file(oracle, strict_oclgrind_target(), file);
    if (oclgrind_view(&attempt, &listing) == OCLGRIND_OBJECTS) {
        free_attempt(&attempt);
        attempt = simulate_first_file(oracle, oclgrind_target(), file);
    }
    OclgrindView view = oclgrind_view_beside(&attempt, on_suspect, &listing);
    oracle->first_dangers = dangers_in(&attempt);
    oracle->is_simulated = view == OCLGRIND_CLEAN || view == OCLGRIND_DIFFERS;
    oracle->oclgrind_differs = view == OCLGRIND_DIFFERS;
    oracle->simulated_seconds = (double)attempt.milliseconds / 1000;
    fit_patience(oracle);
    if (view == OCLGRIND_OBJECTS) {
        free(*detail);
        *detail = oclgrind_complaint(&attempt, on_suspect, &listing);
    }
    free_attempt(&attempt);
    return view == OCLGRIND_OBJECTS ? THE_KERNEL_IS_INVALID : IT_SHOWS;
}

static FirstLook ask_reference(Oracle *oracle, const KernelFile *file, char **detail)
{
    Bench *bench = prepared(oracle, &oracle->reference);
    Attempt attempt = attempt_file(bench, file, NULL);
    if (status_of_attempt(bench, &attempt) != STATUS_PASS) {
        free(*detail);
        *detail = message_of(outcome_of(bench, &attempt));
    }
    return has_passed(bench, attempt) ? IT_SHOWS : THE_REFERENCE_FAILS;
}

FirstLook take_first_look(Oracle *oracle, const KernelFile *file, char **detail)
{
    Bench *bench = prepared(oracle, &oracle->suspect);
    Attempt attempt = attempt_file(bench, file, NULL);
    oracle->wanted = sighting_of(bench, &attempt, outcome_of(bench, &attempt));
    *detail = message_of(outcome_of(bench, &attempt));
    FirstLook look = look_at(bench, &attempt);
    /* A race may well pass this time, and is the answer all the same. */
    if (look != IT_CANNOT_BE_RUN && oracle->oclgrind.bench.target &&
        ask_oclgrind(oracle, file, &attempt, detail) == THE_KERNEL_IS_INVALID)
        look = THE_KERNEL_IS_INVALID;
    free_attempt(&attempt);
    if (look == IT_SHOWS && oracle->reference.bench.target)
        look = ask_reference(oracle, file, detail);
    return stop_is_requested() ? IT_CANNOT_BE_RUN : look;
}

static char *with_both_fences(const char *source)
{
    Text text = {0};
    const char *from = source;
    for (Token token; (token = next_token(&source)).length;) {
        if (!token_is(token, "CLK_LOCAL_MEM_FENCE") && !token_is(token, "CLK_GLOBAL_MEM_FENCE"))
            continue;
        text_add(&text, "%.*sCLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE", (int)(token.start - from),
                 from);
        from = source;
    }
    text_add(&text, "%s", from);
    return text_finish(&text);
}

bool shows_with_both_fences(Oracle *oracle, KernelFile *file)
{
    const char *source = file->source;
    file->source = arena_keep(&file->arena, with_both_fences(source));
    oracle->has_mended = true;
    Sighting first = oracle->wanted;
    char *detail = NULL;
    bool shows = !equal(file->source, source) &&
                 take_first_look(oracle, file, &detail) == IT_SHOWS && oracle->is_simulated &&
                 !oracle->oclgrind_differs && are_alike(&first, &oracle->wanted);
    free(detail);
    return shows;
}

static bool is_valid(Oracle *oracle, KernelFile *candidate, Edit edit)
{
    if (edit == KEEPS_MEANING && !oracle->is_simulated)
        return true;
    if (!oracle->oclgrind.bench.target)
        return false;
    Bench *bench = prepared(oracle, &oracle->oclgrind);
    const char *options = oclgrind_options(candidate);
    Attempt attempt = edit == KEEPS_MEANING
                          ? attempt_file(bench, candidate, options)
                          : fill_outputs(bench, candidate, RENEW_ALL_OUTPUTS, options);
    OclgrindView view = view_of(oracle, &attempt);
    oracle->simulated_seconds = (double)attempt.milliseconds / 1000;
    bool has_new_danger = dangers_in(&attempt) & ~oracle->first_dangers;
    free_attempt(&attempt);
    return !has_new_danger &&
           (view == OCLGRIND_CLEAN || (view == OCLGRIND_DIFFERS && oracle->oclgrind_differs));
}

static bool has_right_outputs(Oracle *oracle, KernelFile *candidate, Edit edit)
{
    Witness *reference = &oracle->reference;
    if (edit == KEEPS_MEANING || !oracle->oclgrind_differs || !reference->bench.target)
        return true;
    return has_passed(&reference->bench, fill_outputs(prepared(oracle, reference), candidate,
                                                      RENEW_ALL_OUTPUTS, NULL));
}

/* Oclgrind comes first: it is quickest to refuse, and keeps an endless loop from a GPU. */
bool still_shows(Oracle *oracle, KernelFile *candidate, Edit edit)
{
    if (!has_time(oracle) || !is_valid(oracle, candidate, edit) ||
        !has_right_outputs(oracle, candidate, edit))
        return false;
    bool is_fresh = !oracle->suspect.bench.worker;
    if (!fails_alike(oracle, candidate) || !passes_on_reference(oracle, candidate))
        return false;
    if (!is_fresh) {
        retire_worker(&oracle->suspect.bench);
        if (!fails_alike(oracle, candidate))
            return false;
    }
    /* A file without a launch has only to build, so Oclgrind's word on that is enough from here on.
     */
    oracle->is_simulated |=
        edit == CHANGES_MEANING ||
        (!candidate->test_count && is_valid(oracle, candidate, CHANGES_MEANING));
    fit_patience(oracle);
    return true;
}
