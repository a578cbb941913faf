#include "supervisor/examination.h"

#include "supervisor/evidence.h"
#include "supervisor/narrowing.h"
#include "supervisor/surveying.h"

static void add_case_word(Text *command, const Listing *listing)
{
    text_add_shell_word(command, listing->is_users ? listing->file : listing->about.id);
}

/* The command that runs the case again on its device, after the cases of `before`. */
static char *repeat_command(const Examination *examination, Texts before)
{
    const Selection *selection = examination->selection;
    const Target *target = examination->investigation.bench->target;
    const Settings *settings = examination->investigation.bench->settings;
    Text command = {0};
    text_add(&command, "clcanary run");
    for (size_t i = 0; before.count && i < selection->count; i++)
        if (texts_have(before, selection->listings[i].about.id))
            add_case_word(&command, &selection->listings[i]);
    add_case_word(&command, examination->investigation.listing);

    if (*target->library) {
        text_add(&command, " --driver");
        text_add_shell_word(&command, target->library);
    }
    if (target->has_siblings)
        text_add(&command, " --device d%zu", target->place_in_driver);
    if (before.count)
        text_add(&command, " --jobs 1");
    if (settings->is_thorough)
        text_add(&command, " --thorough");
    if (settings->has_seed)
        text_add(&command, " --seed %" PRIu64, settings->seed);
    return text_finish(&command);
}

static void publish(const Examination *examination, Result *result)
{
    const Bench *bench = examination->investigation.bench;
    result->command = arena_keep(&result->arena, repeat_command(examination, result->depends_on));
    result->has_reset_gpu = bench->has_reset_gpu;
    mark_known_issues(&bench->target->known_issues, result);
    if (!journal_result(examination->journal, result))
        request_stop();
}

/* Without a status where the case may run. */
static Result hold_back(const Bench *bench, const Listing *listing)
{
    bool may_stall = listing->about.tags & MAY_STALL;
    const char *cause = "gpu-reset", *message = NULL;
    if (may_stall && bench->settings->is_gentle && !(listing->about.tags & HAS_A_GENTLE_FORM)) {
        cause = "gentle";
        message = "It may stall a GPU, and the run has --gentle.";
    } else if (may_stall && bench->earlier_gpu_resets) {
        message = "The GPU was reset earlier in this run, and this case could reset it again.";
    } else if (bench->earlier_gpu_resets > 1) {
        message = "Two cases of this run have stalled the GPU, so it is given no more work.";
    }
    if (!message)
        return (Result){0};
    Result result = judge_without_attempt(listing, &bench->target->device, SYMPTOM_UNFIT, message);
    result.held_back = cause;
    return result;
}

/* The machine may not survive the repeat, so what is known so far is kept first, as unconfirmed.
 * Returns whether that is a known hang, which is not worth a second wait. */
static bool publish_first_attempt(Examination *examination)
{
    Investigation *investigation = &examination->investigation;
    investigation->inquiry.is_unfinished = true;
    Result so_far = judge_so_far(investigation);
    investigation->inquiry.is_unfinished = false;
    publish(examination, &so_far);
    bool is_known_hang = so_far.verdict.status == STATUS_TIMEOUT && so_far.verdict.known_issue;
    free_result(&so_far);
    return is_known_hang;
}

/* Returns false where a stop has cut it short, so that it must be done again. */
static bool investigate(Examination *examination)
{
    Investigation *investigation = &examination->investigation;
    Bench *bench = investigation->bench;
    if (investigation->listing->about.tags & SURVEYED) {
        survey_and_confirm(investigation);
        return !stop_is_requested() || bench->has_upset_gpu;
    }
    History before = bench->history;
    const Attempt *first =
        add_attempt(investigation, attempt_case(bench, investigation->listing, (Request){0}));
    if (first->is_reusable && status_of_attempt(bench, first) != STATUS_NOTE)
        return true;

    if (needs_repeat(investigation) && !stop_is_requested() && !publish_first_attempt(examination))
        repeat_case(investigation, &before);
    shrink_crash(investigation);
    run_remaining_parts(investigation, (Request){0});
    find_boundary(investigation);
    if (!bench->settings->lacks_evidence)
        gather_evidence(investigation);
    return !stop_is_requested() || bench->has_upset_gpu;
}

void examine(Examination *examination, Bench *bench, const Listing *listing)
{
    const char *case_id = listing->about.id, *device_id = bench->target->device.id;
    examination->investigation = (Investigation){bench, listing};
    bench->has_upset_gpu = bench->has_reset_gpu = false;
    if (!journal_start(examination->journal, case_id, device_id)) {
        request_stop();
        return;
    }
    examination->result = hold_back(bench, listing);
    if (!examination->result.verdict.status) {
        if (!investigate(examination)) {
            journal_stop(examination->journal, case_id, device_id);
            return;
        }
        examination->result = judge_so_far(&examination->investigation);
    }
    publish(examination, &examination->result);
}

void publish_attempt(Examination *examination, Bench *bench, const Listing *listing,
                     Attempt attempt)
{
    examination->investigation = (Investigation){bench, listing};
    add_attempt(&examination->investigation, attempt);
    examination->result = judge_so_far(&examination->investigation);
    publish(examination, &examination->result);
}

void free_examination(Examination *examination)
{
    free_result(&examination->result);
    free_investigation(&examination->investigation);
}
