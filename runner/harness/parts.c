/* Named parts, whose outcomes are each kept, and trials, which are forgotten. */
#include <stdlib.h>
#include <string.h>

#include "base/event_pipe.h"
#include "harness/calls.h"

struct KeptTrial {
    Outcome outcome;
};

void next_part(Test *t)
{
    t->stretch++;
}

/* A launch that should have been refused may still be running. A death now comes of that launch. */
static void finish_accepted_command(Test *t)
{
    Stance stance = t->stance;
    t->stance.rule = t->outcome.stance.rule;
    t->stance.is_in_launch = t->stance_sent.is_in_launch;
    record_code(t, invoke(t, announce(t, (Call){"clFinish"})));
    t->stance = stance;
}

void clean_up(Test *t, const void *kept)
{
    if (t->outcome.symptom == SYMPTOM_ACCEPTANCE)
        finish_accepted_command(t);
    release_objects_since(t, kept);
}

void run_in_scope(Test *t, Part *part, const void *argument)
{
    Object *kept = t->newest;
    size_t kept_blocks = t->arena.count;
    part(t, argument);
    clean_up(t, kept);
    t->newest = kept;
    arena_rewind(&t->arena, kept_blocks);
}

/* The caller takes over the outcome's message. */
static Outcome run_apart(Test *t, Part *part, const void *argument)
{
    Outcome outer = t->outcome;
    Stance stance = t->stance;
    Object *kept = t->newest, *queue = t->queue;
    size_t kept_blocks = t->arena.count;

    t->outcome = (Outcome){0};
    t->depth++;
    if (!t->continues_stretch)
        next_part(t);
    send_event("renew", NULL);
    run_guarded(t, part, argument);
    if (!t->is_halted) {
        t->stance.is_in_launch = false;
        run_guarded(t, clean_up, kept);
        t->newest = kept;
        arena_rewind(&t->arena, kept_blocks);
    }
    close_trial(t);
    t->depth--;
    t->queue = queue;
    t->writes++; /* forgets reads whose memory has just been freed */
    t->has_next_expectation = false;
    judge_by(t, stance.rule, stance.leniency);

    Outcome outcome = t->outcome;
    t->outcome = outer;
    return outcome;
}

/* Comparisons and known issues go by the name, so a second "loop" becomes "loop (2)". */
static const char *unique_name(Test *t, const char *name)
{
    char *valid = keep(t, valid_utf8(name, strlen(name)));
    return keep(t, number_apart(t->part_names, valid));
}

/* Whether no part can leave anything for the next: all that they share is a program's code. */
static bool parts_stand_alone(const Test *t)
{
    for (const Object *object = t->newest; object; object = object->older)
        if (object->kind != OBJECT_ANSWER &&
            (object->kind != OBJECT_PROGRAM || object->keeps_state))
            return false;
    return true;
}

static void conclude_under_name(Test *t, const char *name, Outcome outcome)
{
    if (status_here(t, &outcome) > STATUS_PASS)
        outcome.message = format("%s: %s", name, (char *)keep(t, (char *)outcome.message));
    conclude(t, outcome);
}

/* Takes over the outcome. A failure stays its part's own, so that it cannot hide a later one. */
static void list_part(Test *t, const char *name, Outcome outcome)
{
    send_event("part", to_json(map_part_outcome, &(PartOutcome){name, outcome}));
    Status status = status_here(t, &outcome);
    t->worst = MAX_OF(t->worst, status);
    if (status <= STATUS_NOTE)
        conclude_under_name(t, name, outcome);
    else
        free((char *)outcome.message);
}

/* An invalid call that the driver set out to do may have spoilt the queue, or the process. */
static bool may_have_left_damage(const Outcome *outcome, Status status)
{
    return status > STATUS_PASS && outcome->has_code &&
           (outcome->code == CL_SUCCESS || is_resource_code(outcome->code));
}

static void take_back_steps(Test *t, size_t first_step)
{
    t->step_count = first_step;
    send_event("rewind", json_count(first_step));
}

/* Thousands of parts pass in a run, and their steps would be most of its results. */
static bool is_worth_forgetting(const Test *t, size_t first_step, Status status)
{
    return status <= STATUS_PASS && !t->is_halted && t->forgets_after_steps &&
           first_step >= t->forgets_after_steps && parts_stand_alone(t);
}

Status run_listed_part(Test *t, const char *name, Part *part, const void *argument, bool is_last)
{
    close_trial(t);
    bool is_listed = !t->depth; /* within a part or a trial, it counts for that one */
    if (is_listed) {
        name = unique_name(t, name);
        if (t->part_count++ < t->request->first_part)
            return STATUS_SKIP;
        PartStart start = {name, is_last, parts_stand_alone(t)};
        send_event("begin", to_json(map_part_start, &start));
    }
    size_t first_step = t->step_count;
    Outcome outcome = run_apart(t, part, argument);
    Status status = status_here(t, &outcome);
    if (is_listed && is_worth_forgetting(t, first_step, status)) {
        take_back_steps(t, first_step);
        outcome.has_step = false;
    }
    if (t->distrusts_acceptance && is_listed && may_have_left_damage(&outcome, status))
        t->is_tainted = t->is_halted = true;
    (is_listed ? list_part : conclude_under_name)(t, name, outcome);
    if (t->is_halted)
        leave(t);
    return status;
}

Status run_part(Test *t, const char *name, Part *part, const void *argument)
{
    return run_listed_part(t, name, part, argument, false);
}

void close_trial(Test *t)
{
    if (!t->trial.is_open)
        return;
    take_back_steps(t, t->trial.first_step);
    free((char *)t->trial.outcome.message);
    t->trial = (OpenTrial){0};
}

static Trial run_trial(Test *t, Part *part, const void *argument)
{
    size_t first_step = t->step_count;
    send_event("trial", NULL);
    Outcome outcome = run_apart(t, part, argument);
    if (t->is_halted) {
        conclude(t, outcome);
        leave(t);
    }
    t->trial = (OpenTrial){true, first_step, outcome};
    return (Trial){status_here(t, &outcome), outcome.stance.rule, outcome.code};
}

Trial try_part(Test *t, Part *part, const void *argument)
{
    close_trial(t);
    Trial trial = {.status = STATUS_SKIP};
    size_t number = t->trial_count++;
    if (number < t->request->trial_count)
        trial = t->request->trials[number];
    else if (!t->request->skips_new_trials)
        trial = run_trial(t, part, argument);
    send_event("tried", to_json(map_trial, &trial));
    return trial;
}

const KeptTrial *keep_trial(Test *t)
{
    if (!t->trial.is_open)
        return NULL;
    KeptTrial *kept = scratch(t, sizeof *kept);
    kept->outcome = t->trial.outcome;
    keep(t, (char *)kept->outcome.message);
    t->trial = (OpenTrial){0};
    return kept;
}

void report_trial(Test *t, const char *name, const KeptTrial *trial)
{
    Outcome outcome = trial->outcome;
    outcome.message = copy_text(outcome.message);
    outcome.is_erratic = true;
    name = unique_name(t, name);
    if (t->part_count++ < t->request->first_part)
        free((char *)outcome.message);
    else
        list_part(t, name, outcome);
}
