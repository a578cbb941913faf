/* Compares the code that a call returns with what it may return. */
#include "base/event_pipe.h"
#include "harness/test.h"

void expect_of_next_call(Test *t, Expectation expectation)
{
    t->next_expectation = expectation;
    t->has_next_expectation = true;
}

Expectation expectation_of_call(const Test *t, const char *call)
{
    Expectation expectation =
        t->has_next_expectation ? t->next_expectation : (Expectation){.allowed = CODES(CL_SUCCESS)};
    Leniency leniency = t->stance.leniency;
    bool is_after_undefined_launch = t->stance.is_undefined && t->has_launched;
    expectation.any_error_tolerated |= leniency >= MAY_BE_REFUSED || is_after_undefined_launch ||
                                       (leniency == MAY_BE_ABORTED && t->has_launched);
    if (leniency == OVER_THE_LIMIT) {
        code_set_add(&expectation.allowed, CL_OUT_OF_RESOURCES);
        code_set_add(&expectation.allowed, CL_OUT_OF_HOST_MEMORY);
        if (equal(call, "clBuildProgram"))
            code_set_add(&expectation.allowed, CL_BUILD_PROGRAM_FAILURE);
    }
    return expectation;
}

void record_code(Test *t, cl_int code)
{
    t->last_code = t->reply.code = code;
    t->reply.has_code = true;
    record_reply(t);
}

static char *describe_code(const Test *t, cl_int code, CodeJudgement judgement,
                           const Expectation *expectation, const char *reason)
{
    const CodeSet *allowed = &expectation->allowed;
    Text text = {0};
    text_add(&text, "%s returned %s", t->call, code_label(code).text);
    if (judgement == CODE_FORBIDDEN)
        text_add(&text, "; expected %s",
                 code_set_label(allowed->count ? allowed : &expectation->tolerated).text);
    else if (judgement == CODE_ALLOWED)
        text_add(&text, code ? ", a proper refusal" : ", as it must");
    else if (is_resource_code(code))
        text_add(&text, ", which any call may");
    else
        text_add(&text, " where the specification is loose");
    text_add(&text, "%s%s.", *reason ? ": " : "", reason);
    return text_finish(&text);
}

static Symptom symptom_of_code(cl_int code, CodeJudgement judgement, const Expectation *expectation)
{
    if (judgement != CODE_FORBIDDEN)
        return judgement == CODE_ALLOWED ? SYMPTOM_RIGHT : SYMPTOM_OPEN;
    if (code == CL_SUCCESS)
        return SYMPTOM_ACCEPTANCE;
    return code_set_has(&expectation->allowed, CL_SUCCESS) ? SYMPTOM_REFUSAL : SYMPTOM_WRONG_ANSWER;
}

/* Some drivers tell of an aborted launch only through the next use of its queue. */
static bool tells_of_an_abort(const Test *t, cl_int code)
{
    bool is_typical = code == CL_OUT_OF_RESOURCES || code == CL_INVALID_COMMAND_QUEUE;
    bool waits = starts_with(t->call, "clEnqueueRead") || equal(t->call, "clFinish");
    return t->has_launched && waits && code != CL_SUCCESS &&
           (is_typical || !code_name(code) || t->stance.leniency == MAY_BE_ABORTED);
}

bool returned_against(Test *t, cl_int code, Demand demand)
{
    record_code(t, code);
    Expectation expectation = expectation_of_call(t, t->call);
    t->has_next_expectation = false;
    CodeJudgement judgement = judge_code(&expectation, code);
    if (code == CL_SUCCESS && judgement == CODE_ALLOWED && !demand.is_explicit)
        return true;
    if (tells_of_an_abort(t, code)) {
        send_event("aborted", NULL);
        t->is_tainted = t->is_halted = true;
    }

    record_step(t, (Step){STEP_CODE, .is_met = judgement != CODE_FORBIDDEN,
                          .code = {code, expectation.allowed, demand.reason}});
    Outcome outcome = outcome_of(t, symptom_of_code(code, judgement, &expectation),
                                 describe_code(t, code, judgement, &expectation, demand.reason));
    bool lacks_resources = judgement != CODE_ALLOWED && is_resource_code(code);
    outcome.stance.rule =
        lacks_resources && t->stance.leniency < MAY_BE_REFUSED ? RULE_GEN_RESOURCES : demand.rule;
    if (code != CL_SUCCESS || judgement != CODE_ALLOWED) {
        outcome.has_code = true;
        outcome.call = t->call;
        outcome.code = code;
    }
    t->is_tainted |= judgement == CODE_FORBIDDEN || lacks_resources;
    conclude(t, outcome);
    bool ends_the_part = judgement == CODE_FORBIDDEN && !(code == CL_SUCCESS && demand.is_runnable);
    if (ends_the_part || t->is_halted || (code != CL_SUCCESS && !demand.is_explicit))
        leave(t);
    return code == CL_SUCCESS;
}

bool returned(Test *t, cl_int code)
{
    bool is_ordinary = !t->has_next_expectation && t->stance.leniency == STRICTLY;
    return returned_against(
        t, code,
        (Demand){is_ordinary ? RULE_GEN_VALID : t->stance.rule, "", t->has_next_expectation});
}
