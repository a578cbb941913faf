/* What a case has seen so far. The worst outcome stands, and the judge says what it means. */
#include <stdlib.h>

#include "base/event_pipe.h"
#include "harness/calls.h"

Status status_here(const Test *t, const Outcome *outcome)
{
    return status_of_outcome(outcome, t->session->device.limits.version);
}

void send_stance(Test *t, Stance stance)
{
    Stance sent = t->stance_sent;
    if (stance.rule != sent.rule || stance.leniency != sent.leniency ||
        stance.is_undefined != sent.is_undefined || stance.is_in_launch != sent.is_in_launch)
        send_event("stance", to_json(map_stance, &stance));
    t->stance_sent = stance;
}

void judge_by(Test *t, Rule rule, Leniency leniency)
{
    t->stance = (Stance){rule, leniency};
    t->has_launched = false;
    t->is_tainted |= leniency == OVER_THE_LIMIT;
    send_stance(t, t->stance);
}

Outcome outcome_of(const Test *t, Symptom symptom, char *message)
{
    return (Outcome){symptom, t->stance, message};
}

static void replace_message(Test *t, char *message)
{
    free((char *)t->outcome.message);
    t->outcome.message = message;
}

/* Wrong data from a launch that should have been refused breaks only the rule of that refusal, but
 * does more harm than the missing error. */
static bool aggravates(Test *t, Outcome *outcome)
{
    if (t->outcome.symptom != SYMPTOM_ACCEPTANCE || outcome->symptom != SYMPTOM_WRONG_DATA)
        return false;
    outcome->stance = t->outcome.stance;
    outcome->message = format("%s Its results are wrong too. %s", t->outcome.message,
                              (char *)keep(t, (char *)outcome->message));
    return true;
}

void conclude(Test *t, Outcome outcome)
{
    Status status = status_here(t, &outcome), standing = status_here(t, &t->outcome);
    /* Among passes, one that was earned by a refusal says more than a later check of data. */
    bool says_more = status == STATUS_PASS && standing == STATUS_PASS &&
                     (outcome.has_code || !t->outcome.has_code);
    if (!aggravates(t, &outcome) && status <= standing && !says_more) {
        free((char *)outcome.message);
        return;
    }
    close_trial(t);
    if (!outcome.has_step && t->step_count) {
        outcome.has_step = true;
        outcome.step = t->step_count - 1;
    }
    if (!t->stance.rule) /* a kernel file that cites no rule */
        outcome.stance.rule = RULE_NONE;
    replace_message(t, NULL);
    t->outcome = outcome;
}

void conclude_right(Test *t, const char *message)
{
    conclude(t, outcome_of(t, SYMPTOM_RIGHT, copy_text(message)));
}

void withdraw_outcome(Test *t)
{
    free((char *)t->outcome.message);
    t->outcome = (Outcome){0};
}

_Noreturn void leave(Test *t)
{
    longjmp(*t->escape, 1);
}

_Noreturn void skip(Test *t, const char *reason, ...)
{
    FORMAT_ARGUMENTS(message, reason);
    /* That was a pass of checks on the way, and not of the case's question. */
    if (status_here(t, &t->outcome) == STATUS_PASS)
        t->outcome.symptom = SYMPTOM_NONE;
    conclude(t, outcome_of(t, SYMPTOM_UNFIT, message));
    leave(t);
}

_Noreturn void give_up(Test *t, const char *message, ...)
{
    FORMAT_ARGUMENTS(text, message);
    conclude(t, (Outcome){SYMPTOM_OWN_MISTAKE, .message = text});
    leave(t);
}

void note(Test *t, const char *message, ...)
{
    FORMAT_ARGUMENTS(text, message);
    if (status_here(t, &t->outcome) == STATUS_NOTE)
        replace_message(t, text);
    else
        conclude(t, outcome_of(t, SYMPTOM_OPEN, text));
}

void summarize(Test *t, const char *message, ...)
{
    FORMAT_ARGUMENTS(text, message);
    if (status_here(t, &t->outcome) == STATUS_PASS)
        replace_message(t, text);
    else
        free(text);
}

static void send_observation(Value value)
{
    send_event("observe", to_json(map_observation, &(Values){&value, 1}));
}

void observe(Test *t, const char *key, uint64_t value)
{
    (void)t;
    send_observation(with_number(key, value).value);
}

void observe_text(Test *t, const char *key, const char *text)
{
    (void)t;
    send_observation(with_text(key, text).value);
}
