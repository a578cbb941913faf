/* How a case's verdict is formed, and when it may accuse the driver. */
#include <stdlib.h>

#include "base/event_pipe.h"
#include "harness/test.h"

/* GEN-VERSION: we cannot say what a version that we have not read forbids. */
static bool knows_version(const Test *t)
{
    unsigned version = t->session->device.limits.version;
    return version <= NEWEST_KNOWN_VERSION && (version || t->stance.rule == RULE_VS_FORMAT);
}

bool is_judged_loosely(const Test *t)
{
    return t->stance.leniency >= LOOSELY || !knows_version(t);
}

bool may_accuse(const Test *t)
{
    return t->stance.rule != RULE_NONE && !t->stance.is_undefined && !is_judged_loosely(t);
}

/* Tells the supervisor how to judge a crash from here on. */
void send_stance(Test *t, Rule rule, bool is_undefined)
{
    send_event("stance", json_pack("{ss? sb}", "rule", t->stance.rule ? rule_id(rule) : NULL,
                                   "may_accuse", may_accuse(t) && !is_undefined));
}

void judge_by(Test *t, Rule rule, Leniency leniency)
{
    t->stance = (Stance){.rule = rule, .leniency = leniency};
    t->is_tainted |= leniency == OVER_THE_LIMIT;
    send_stance(t, rule, false);
}

void conclude(Test *t, Verdict verdict)
{
    Verdict *standing = &t->verdict;
    /* Among passes, one that was earned by a refusal says more than a later check of data. */
    bool says_more = verdict.status == STATUS_PASS && standing->status == STATUS_PASS &&
                     (verdict.call || !standing->call);
    if (verdict.status <= standing->status && !says_more) {
        free(verdict.message);
        return;
    }
    if (!verdict.step && t->step_count)
        verdict.step = t->step_count - 1;
    if (!t->stance.rule) /* a kernel file that cites no rule */
        verdict.rule = RULE_NONE;
    free(standing->message);
    *standing = verdict;
}

_Noreturn void leave(Test *t)
{
    longjmp(*t->escape, 1);
}

_Noreturn void skip(Test *t, const char *reason, ...)
{
    FORMAT_ARGUMENTS(message, reason);
    if (t->verdict.status == STATUS_PASS) /* of checks on the way, not of the case's question */
        t->verdict.status = STATUS_NONE;
    conclude(t, (Verdict){STATUS_SKIP, t->stance.rule, .message = message});
    leave(t);
}

_Noreturn void give_up(Test *t, const char *message, ...)
{
    FORMAT_ARGUMENTS(text, message);
    conclude(t, (Verdict){STATUS_ERROR, .message = text});
    leave(t);
}

void note(Test *t, const char *message, ...)
{
    FORMAT_ARGUMENTS(text, message);
    if (t->verdict.status != STATUS_NOTE) {
        conclude(t, (Verdict){STATUS_NOTE, t->stance.rule, .message = text});
        return;
    }
    free(t->verdict.message);
    t->verdict.message = text;
}

void summarize(Test *t, const char *message, ...)
{
    FORMAT_ARGUMENTS(text, message);
    bool is_pass = t->verdict.status == STATUS_PASS;
    free(is_pass ? t->verdict.message : text);
    if (is_pass)
        t->verdict.message = text;
}

void observe(Test *t, const char *key, uint64_t value)
{
    (void)t;
    send_event("observe", json_pack("{so}", key, json_count(value)));
}

void observe_text(Test *t, const char *key, const char *text)
{
    (void)t;
    send_event("observe", json_pack("{so}", key, json_text(text)));
}

json_t *verdict_json(const Verdict *verdict)
{
    json_t *error = verdict->call ? json_pack("{ss si ss?}", "call", verdict->call, "code",
                                              verdict->code, "name", code_name(verdict->code))
                                  : json_null();
    json_t *json = json_pack("{ss sb so ss? so}", "status", status_name(verdict->status),
                             "violates_spec", verdict->violates_spec, "message",
                             json_text(verdict->message ? verdict->message : ""), "rule",
                             rule_id(verdict->rule), "error", error);
    if (verdict->status == STATUS_FAIL || verdict->status == STATUS_NOTE)
        put(json, "decided_by", json_count(verdict->step));
    if (verdict->is_setup_problem)
        put(json, "setup_problem", json_true());
    if (verdict->violates_only_if_repeated)
        put(json, "violates_only_if_repeated", json_true());
    return json;
}
