#include "builtins/witness.h"

#include <stdlib.h>

#include "base/event_pipe.h"
#include "builtins/source.h"
#include "builtins/witness_file.h"
#include "builtins/wording.h"
#include "harness/kernel_files.h"

/* The special values come first. Some drivers compile anew for every launch. */
enum { MOST_ITEMS_TRIED_ALONE = 24 };

typedef struct {
    const Lead *lead;
    Aspect aspect;
    Batch whole;
    Rule rule;
    /* The witness in hand. It keeps the program of the one before, if their sources are the same.
     */
    Batch batch;
    const KernelFile *file;
    const char *built_source;
    Program *program;
    double first_launch_seconds; /* of that program, or 0 */
} Hearing;

static void launch_witness(Test *t, const void *argument)
{
    Hearing *hearing = (Hearing *)argument;
    bool has_launched = hearing->first_launch_seconds > 0;
    if (has_launched && hearing->lead->outcome.symptom == SYMPTOM_SILENCE)
        hurry_next_launch(t, hearing->first_launch_seconds);
    t->last_compared = NULL;
    run_file_test(t, hearing->file, hearing->program, &hearing->file->tests[0]);
    if (!has_launched)
        hearing->first_launch_seconds = seconds_of_last_launch(t);
}

/* The file's own message speaks of an index in a buffer. */
static void run_witness(Test *t, const void *argument)
{
    const Hearing *hearing = argument;
    const Lead *lead = hearing->lead;
    run_guarded(t, launch_witness, hearing);
    if (t->outcome.symptom != SYMPTOM_WRONG_DATA || !t->last_compared)
        return;
    Review review = review_results(&hearing->batch, hearing->aspect, t->last_compared);
    if (!review.wrong_count) { /* the wrong lane is another part's to tell of */
        withdraw_outcome(t);
        return;
    }
    Text message = {0};
    text_add(&message, "%s",
             (char *)keep(t, describe_wrong_result(&hearing->batch, review.worst_wrong)));
    if (lead->wrong_count > 1) {
        const Check *check = hearing->whole.check;
        size_t total = hearing->whole.item_count * lanes_of(check, &check->form->result);
        text_add(&message, " Over all inputs, %s of %s results were wrong.",
                 count_label(lead->wrong_count).text, count_label(total).text);
    }
    free((char *)t->outcome.message);
    t->outcome.message = text_finish(&message);
}

static void try_witness(Test *t, const void *argument)
{
    Hearing *hearing = (Hearing *)argument;
    const char *source = keep(t, witness_source(&hearing->batch));
    if (!hearing->program || !equal(source, hearing->built_source)) {
        hearing->program = build_kernel_file(t, hearing->file);
        hearing->built_source = source;
        hearing->first_launch_seconds = 0;
    }
    if (!hearing->program)
        leave(t);
    /* A trial leaves nothing behind, so the witness that fails is run once more. */
    if (is_finding(try_part(t, run_witness, hearing).status))
        run_witness(t, hearing);
}

/* What is run is what was read back from the text, so the file is known to show the finding. */
static bool fails(Test *t, Hearing *hearing, Batch batch)
{
    const char *text = witness_text(t, &batch, hearing->aspect, hearing->rule);
    send_event("witness", json_text(text));
    KernelFile *file = parse_kernel_file("witness.cl", text, READ_ALL);
    hearing->batch = batch;
    hearing->file = file;
    bool has_returned = run_guarded(t, try_witness, hearing);
    free_kernel_file(file);
    return !has_returned || t->is_halted || is_finding(status_here(t, &t->outcome));
}

/* Puts the suspect in the place of every input, or of those that no rule binds. */
static Batch with_suspect(Batch batch, size_t suspect, bool is_everywhere)
{
    const Check *check = batch.check;
    for (size_t i = 0; i < batch.item_count * batch.inputs_per_item; i++)
        if (is_everywhere ||
            standing_of(check->allowances, check->form, batch.inputs[i]) != DEMANDED)
            batch.inputs[i] = suspect;
    return batch;
}

/* The input alone; then in its vector; then in its group, or among all the constants. */
static bool confirm_wrong_result(Test *t, Hearing *hearing, size_t suspect)
{
    const Batch *whole = &hearing->whole;
    size_t item = hearing->lead->item;
    size_t length = whole->check->is_of_constants ? whole->item_count : ITEMS_IN_A_GROUP;
    Batch alone = with_suspect(part_of_batch(t, whole, item, 1), suspect, true);
    Batch vector = with_suspect(part_of_batch(t, whole, item, 1), suspect, false);
    Batch group =
        with_suspect(part_of_batch(t, whole, item - item % length, length), suspect, false);
    return fails(t, hearing, alone) || (whole->inputs_per_item > 1 && fails(t, hearing, vector)) ||
           fails(t, hearing, group);
}

static size_t first_ordinary_input(const Check *check)
{
    for (size_t i = 0; i < check->input_count; i++)
        if (mark_of(check->form, check->inputs[i]) == MARK_ORDINARY)
            return check->inputs[i];
    return check->inputs[0];
}

/* Nothing tells which input killed the worker or hung it. So after an ordinary one, which shows
 * whether it matters at all, the first items are tried in turn, and then all together. */
static bool confirm_trouble(Test *t, Hearing *hearing)
{
    const Batch *whole = &hearing->whole;
    if (whole->check->is_of_constants)
        return fails(t, hearing, *whole);
    size_t ordinary = first_ordinary_input(whole->check);
    bool has_failed =
        fails(t, hearing, with_suspect(part_of_batch(t, whole, 0, 1), ordinary, true));
    size_t count = MIN_OF(whole->item_count, MOST_ITEMS_TRIED_ALONE);
    for (size_t item = 0; item < count && !has_failed; item++)
        has_failed = fails(t, hearing, part_of_batch(t, whole, item, 1));
    return has_failed || fails(t, hearing, *whole);
}

/* The trouble kept the survey from judging these, and has not come again. */
static bool has_wrong_edge_case(Test *t, Hearing *hearing)
{
    const Check *check = hearing->whole.check;
    size_t *inputs = scratch(t, check->input_count * sizeof *inputs);
    Check edges = *check;
    edges.inputs = inputs;
    edges.input_count = 0;
    for (size_t i = 0; i < check->input_count; i++)
        if (aspect_of(check, check->inputs[i]) == EDGE_CASES)
            inputs[edges.input_count++] = check->inputs[i];
    return fails(t, hearing, whole_batch(t, &edges));
}

bool confirm_lead(Test *t, const Check *check, Aspect aspect, const Lead *lead)
{
    Hearing hearing = {lead, aspect, whole_batch(t, check)};
    size_t suspect = input_at(&hearing.whole, lead->item, lead->lane);
    bool is_of_data = lead->outcome.symptom == SYMPTOM_WRONG_DATA;
    bool is_edge = is_of_data ? mark_of(check->form, suspect) == MARK_EDGE : aspect == EDGE_CASES;
    hearing.rule = is_edge ? check->form->edge_rule : check->form->rule;
    judge_by(t, hearing.rule, STRICTLY);
    if (is_of_data)
        return confirm_wrong_result(t, &hearing, suspect);
    return is_edge ? has_wrong_edge_case(t, &hearing) : confirm_trouble(t, &hearing);
}
