#include "supervisor/collector.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum { MOST_CALLBACKS = 32 };

/* The shortest watchdog, Windows's, allows two seconds. A stray access ends a launch at once. */
static const double seconds_of_a_long_launch = 1;

typedef struct {
    Attempt attempt;
    Worker *worker;
    Arena step_memory;  /* apart, since a trial's steps are taken back */
    size_t *step_marks; /* how many blocks that arena held before each step */

    Stance stance;
    uint64_t launch_start;
    Label doing;    /* a call outside the steps */
    PartStart part; /* the last that began */
    char *witness;  /* the last that this part ran */
    bool is_in_part, is_in_trial, is_closed;
} Collector;

static void take_step(Collector *collector, const json_t *with)
{
    Attempt *attempt = &collector->attempt;
    size_t index = attempt->step_count++;
    attempt->steps = grow(attempt->steps, index, sizeof(Step));
    collector->step_marks = grow(collector->step_marks, index, sizeof(size_t));
    collector->step_marks[index] = collector->step_memory.count;
    memset(&attempt->steps[index], 0, sizeof(Step));
    from_json(map_step, with, &collector->step_memory, &attempt->steps[index]);
}

static void take_reply(Collector *collector, const json_t *with)
{
    Attempt *attempt = &collector->attempt;
    Step *last = attempt->step_count ? &attempt->steps[attempt->step_count - 1] : NULL;
    if (!last || last->kind != STEP_CALL)
        return;
    last->call.reply = (Reply){0};
    from_json(map_reply, with, &collector->step_memory, &last->call.reply);
}

static void take_rewind(Collector *collector, const json_t *with)
{
    uint64_t kept = count_of_json(with);
    if (kept >= collector->attempt.step_count)
        return;
    collector->attempt.step_count = (size_t)kept;
    arena_rewind(&collector->step_memory, collector->step_marks[kept]);
}

static void take_stance(Collector *collector, const json_t *with)
{
    Stance stance = {0};
    from_json(map_stance, with, &collector->attempt.arena, &stance);
    if (stance.is_in_launch && !collector->stance.is_in_launch)
        collector->launch_start = uv_hrtime();
    collector->stance = stance;
}

static void take_observation(Collector *collector, const json_t *with)
{
    Values news = {0}, *observed = &collector->attempt.observed;
    from_json(map_observation, with, &collector->attempt.arena, &news);
    for (size_t i = 0; i < news.count; i++) {
        Value *value = (Value *)find_value(*observed, news.items[i].key);
        if (!value) {
            observed->items = grow(observed->items, observed->count, sizeof(Value));
            value = &observed->items[observed->count++];
        }
        *value = news.items[i];
    }
}

static void take_size(Collector *collector, const json_t *with)
{
    from_json(map_searchable, with, &collector->attempt.arena, &collector->attempt.searchable);
}

static void take_beginning_of_part(Collector *collector, const json_t *with)
{
    collector->part = (PartStart){0};
    from_json(map_part_start, with, &collector->attempt.arena, &collector->part);
    collector->is_in_part = true;
}

static void add_part(Collector *collector, PartOutcome part)
{
    Attempt *attempt = &collector->attempt;
    part.witness = arena_keep(&attempt->arena, collector->witness);
    collector->witness = NULL;
    attempt->parts = grow(attempt->parts, attempt->part_count, sizeof part);
    attempt->parts[attempt->part_count++] = part;
}

static void take_end_of_part(Collector *collector, const json_t *with)
{
    PartOutcome part = {0};
    from_json(map_part_outcome, with, &collector->attempt.arena, &part);
    add_part(collector, part);
    collector->is_in_part = false;
}

static void take_beginning_of_trial(Collector *collector, const json_t *with)
{
    (void)with;
    collector->is_in_trial = true;
}

static void add_trial(Attempt *attempt, Trial trial)
{
    attempt->trials = grow(attempt->trials, attempt->trial_count, sizeof trial);
    attempt->trials[attempt->trial_count++] = trial;
}

static void take_end_of_trial(Collector *collector, const json_t *with)
{
    Trial trial = {0};
    from_json(map_trial, with, &collector->attempt.arena, &trial);
    add_trial(&collector->attempt, trial);
    collector->is_in_trial = false;
}

static void take_witness(Collector *collector, const json_t *with)
{
    free(collector->witness);
    collector->witness = copy_text(text_of_json(with));
}

static void take_span(Collector *collector, const json_t *with)
{
    from_json(map_span, with, &collector->attempt.arena, &collector->attempt.busy);
}

static void take_lead(Collector *collector, const json_t *with)
{
    Attempt *attempt = &collector->attempt;
    Lead lead = {0};
    from_json(map_lead, with, &attempt->arena, &lead);
    attempt->leads = grow(attempt->leads, attempt->lead_count, sizeof lead);
    attempt->leads[attempt->lead_count++] = lead;
}

static void take_accuracy(Collector *collector, const json_t *with)
{
    Attempt *attempt = &collector->attempt;
    Accuracy accuracy = {0};
    from_json(map_accuracy, with, &attempt->arena, &accuracy);
    attempt->accuracies = grow(attempt->accuracies, attempt->accuracy_count, sizeof accuracy);
    attempt->accuracies[attempt->accuracy_count++] = accuracy;
}

static void take_callback(Collector *collector, const json_t *with)
{
    Attempt *attempt = &collector->attempt;
    if (attempt->callbacks.count < MOST_CALLBACKS && json_is_string(with))
        add_text(&attempt->arena, &attempt->callbacks, kept_text(&attempt->arena, with));
}

static void take_doing(Collector *collector, const json_t *with)
{
    collector->doing = label("%s", text_of_json(with));
}

static void take_renewal(Collector *collector, const json_t *with)
{
    worker_renew_deadline(collector->worker, json_is_number(with) ? json_number_value(with) : 1);
}

static bool may_have_met_a_watchdog(const Collector *collector)
{
    double seconds = (double)(uv_hrtime() - collector->launch_start) / 1e9;
    return collector->stance.leniency == MAY_BE_ABORTED || seconds >= seconds_of_a_long_launch;
}

static void take_abort(Collector *collector, const json_t *with)
{
    (void)with;
    collector->attempt.launch_ending =
        may_have_met_a_watchdog(collector) ? LAUNCH_CUT_SHORT : LAUNCH_ABORTED;
}

static void end_early(Collector *collector)
{
    collector->attempt.ended_early = !collector->part.is_last;
    collector->attempt.can_go_on = collector->part.stands_alone && !collector->part.is_last;
}

static void take_closing(Collector *collector, const json_t *with)
{
    Closing closing = {0};
    from_json(map_closing, with, &collector->attempt.arena, &closing);
    collector->attempt.body = closing.body;
    collector->attempt.is_reusable = closing.is_reusable;
    collector->is_closed = true;
    if (closing.is_halted)
        end_early(collector);
}

static const struct {
    const char *kind;
    void (*take)(Collector *collector, const json_t *with);
} takers[] = {
    {"step", take_step},
    {"amend", take_reply},
    {"rewind", take_rewind},
    {"stance", take_stance},
    {"observe", take_observation},
    {"size", take_size},
    {"begin", take_beginning_of_part},
    {"part", take_end_of_part},
    {"trial", take_beginning_of_trial},
    {"tried", take_end_of_trial},
    {"witness", take_witness},
    {"busy", take_span},
    {"lead", take_lead},
    {"accuracy", take_accuracy},
    {"callback", take_callback},
    {"doing", take_doing},
    {"renew", take_renewal},
    {"aborted", take_abort},
    {"verdict", take_closing},
};

/* Finds the call that the driver was busy with: one that has not returned, or the last one of a
 * launch that runs on the driver's own threads. There is none where the worker was in our code. */
static void place_ending(const Collector *collector, Outcome *outcome)
{
    const Attempt *attempt = &collector->attempt;
    for (size_t count = attempt->step_count; count > 0 && !outcome->has_step; count--) {
        const Step *step = &attempt->steps[count - 1];
        if (step->kind != STEP_CALL)
            continue;
        outcome->has_step = true;
        outcome->step = count - 1;
        if (!step->call.reply.has_code || collector->stance.is_in_launch)
            outcome->call = step->call.name;
    }
}

static Outcome outcome_of_ending(Collector *collector, Ending ending)
{
    Arena *arena = &collector->attempt.arena;
    Outcome outcome = {ending.symptom, collector->stance};
    place_ending(collector, &outcome);
    /* These come from outside, as when the system runs out of memory. */
    bool was_killed = equal(ending.signal.text, "SIGKILL") || equal(ending.signal.text, "SIGTERM");
    outcome.is_from_outside = was_killed || !outcome.call;
    if (!outcome.has_step && *collector->doing.text)
        outcome.call = arena_keep(arena, copy_text(collector->doing.text));

    Text message = {0};
    text_add(&message, "The process %s", ending.phrase.text);
    if (outcome.call)
        text_add(&message, " in %s", outcome.call);
    else if (outcome.has_step)
        text_add(&message, " between two OpenCL calls");
    text_add(&message,
             was_killed ? ". That signal came from outside, perhaps for lack of memory." : ".");
    outcome.message = arena_keep(arena, text_finish(&message));

    if (*ending.signal.text)
        outcome.signal = arena_keep(arena, copy_text(ending.signal.text));
    outcome.has_exit_code = ending.symptom == SYMPTOM_DEATH && !outcome.signal;
    outcome.exit_code = (uint64_t)ending.exit_code;
    return outcome;
}

static void take_ending(Collector *collector, Ending ending)
{
    Attempt *attempt = &collector->attempt;
    Outcome outcome = outcome_of_ending(collector, ending);
    if (collector->is_in_part)
        add_part(collector, (PartOutcome){collector->part.name, outcome});
    else
        attempt->body = outcome;
    end_early(collector);

    /* Apple's driver calls abort() when its watchdog fires. */
    bool is_watchdog = equal(ending.signal.text, "SIGABRT") && may_have_met_a_watchdog(collector);
    if (collector->stance.is_in_launch && (ending.symptom == SYMPTOM_SILENCE || is_watchdog))
        attempt->launch_ending = LAUNCH_CUT_SHORT;
    attempt->died_in_trial = collector->is_in_trial && ending.symptom == SYMPTOM_DEATH;
    if (attempt->died_in_trial)
        add_trial(attempt, (Trial){STATUS_CRASH, outcome.stance.rule});
}

static bool tells_of_a_full_disk(const char *text)
{
    return text && (strstr(text, "No space left on device") || strstr(text, "File too large") ||
                    strstr(text, "Disk quota exceeded"));
}

/* A driver that cannot write its own cache or temporary files is not the one at fault. */
static void excuse_full_disk(Attempt *attempt)
{
    bool is_full = tells_of_a_full_disk(attempt->output);
    for (size_t i = 0; i < attempt->step_count; i++)
        is_full |= attempt->steps[i].kind == STEP_CALL &&
                   tells_of_a_full_disk(attempt->steps[i].call.reply.log);
    for (size_t i = 0; is_full && i <= attempt->part_count; i++) {
        Outcome *outcome = i < attempt->part_count ? &attempt->parts[i].outcome : &attempt->body;
        outcome->is_setup_problem |= outcome->symptom > SYMPTOM_OWN_MISTAKE;
    }
}

Attempt collect_attempt(Worker *worker, size_t first_part)
{
    Collector collector = {{.first_part = first_part}, worker, .launch_start = uv_hrtime()};
    for (json_t *event; !collector.is_closed && (event = worker_next_event(worker)) != NULL;) {
        for (size_t i = 0; i < COUNT_OF(takers); i++)
            if (equal(takers[i].kind, get_text(event, "event")))
                takers[i].take(&collector, get(event, "with"));
        json_decref(event);
    }
    if (!collector.is_closed)
        take_ending(&collector, worker_ending(worker));

    Attempt attempt = collector.attempt;
    attempt.output =
        arena_keep(&attempt.arena, worker_take_output(worker, &attempt.output_dropped));
    excuse_full_disk(&attempt);
    arena_take_over(&attempt.arena, &collector.step_memory);
    free(collector.step_marks);
    free(collector.witness);
    return attempt;
}
