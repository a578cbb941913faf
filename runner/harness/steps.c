/* Records each call before it is made, and judges the code that it returns. */
#include <stdio.h>
#include <stdlib.h>

#include "base/event_pipe.h"
#include "harness/test.h"

Object *new_object(Test *t, ObjectKind kind)
{
    static const char *const names[OBJECT_KIND_COUNT] = {
        "program", "kernel", "buffer",   "image",  "sampler",
        "event",   "queue",  "callback", "answer", "values",
    };
    Object *object = scratch(t, sizeof *object);
    *object = (Object){.kind = kind, .older = t->newest};
    snprintf(object->name, sizeof object->name, "%s%u", names[kind], ++t->made[kind]);
    return t->newest = object;
}

static void send_step(Test *t, json_t *step)
{
    put(step, "part", json_count(t->part));
    t->step_count++;
    send_event("step", step);
}

static json_t *codes_json(const CodeSet *set)
{
    json_t *codes = json_array();
    for (size_t i = 0; i < set->count; i++)
        json_array_append_new(codes, json_integer(set->codes[i]));
    return codes;
}

/* What the call that was announced last may return, given the case's stance. */
static Expectation expectation_of_call(const Test *t)
{
    Expectation expectation =
        t->has_next_expectation ? t->next_expectation : (Expectation){.allowed = CODES(CL_SUCCESS)};
    Leniency leniency = t->stance.leniency;
    expectation.any_error_tolerated |= leniency >= MAY_BE_REFUSED || t->stance.is_undefined ||
                                       (leniency == MAY_BE_ABORTED && t->stance.has_launched);
    if (leniency == OVER_THE_LIMIT) {
        code_set_add(&expectation.allowed, CL_OUT_OF_RESOURCES);
        code_set_add(&expectation.allowed, CL_OUT_OF_HOST_MEMORY);
        if (equal(t->call, "clBuildProgram"))
            code_set_add(&expectation.allowed, CL_BUILD_PROGRAM_FAILURE);
    }
    return expectation;
}

void announce(Test *t, const char *call, const Object *made, json_t *arguments)
{
    t->call = call;
    json_t *step = json_pack("{ss so ss*}", "call", call, "args", arguments, "makes",
                             made ? made->name : NULL);
    /* Known before the call, so that the reproducer of a crash can tell a proper refusal. */
    Expectation expectation = expectation_of_call(t);
    if (expectation.any_error_tolerated || expectation.tolerated.count ||
        expectation.allowed.count != 1 || expectation.allowed.codes[0] != CL_SUCCESS)
        put(step, "expects",
            json_pack("{so so sb}", "allowed", codes_json(&expectation.allowed), "tolerated",
                      codes_json(&expectation.tolerated), "any_error_tolerated",
                      expectation.any_error_tolerated));
    send_step(t, step);
}

void amend(json_t *fields)
{
    send_event("amend", fields);
}

void record_check(Test *t, const char *kind, bool is_met, json_t *fields)
{
    json_t *step = json_pack("{ss sb}", "check", kind, "ok", is_met);
    json_object_update_new(step, fields);
    send_step(t, step);
}

void expect_of_next_call(Test *t, Expectation expectation)
{
    t->next_expectation = expectation;
    t->has_next_expectation = true;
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

bool returned_against(Test *t, cl_int code, Demand demand)
{
    amend(json_pack("{si}", "code", code));
    t->last_code = code;
    Expectation expectation = expectation_of_call(t);
    t->has_next_expectation = false;
    CodeJudgement judgement = judge_code(&expectation, code);
    if (code == CL_SUCCESS && judgement == CODE_ALLOWED && !demand.is_explicit)
        return true;

    record_check(t, "code", judgement != CODE_FORBIDDEN,
                 json_pack("{si so so}", "actual", code, "allowed",
                           codes_json(&expectation.allowed), "reason", json_text(demand.reason)));
    Verdict verdict = {STATUS_PASS, demand.rule, .call = t->call, .code = code,
                       .message = describe_code(t, code, judgement, &expectation, demand.reason)};
    if (judgement != CODE_ALLOWED) {
        bool fails = judgement == CODE_FORBIDDEN && !is_judged_loosely(t);
        verdict.status = fails ? STATUS_FAIL : STATUS_NOTE;
        /* Nobody has vetted a user's file, and a typing error gets a valid-looking call refused. */
        bool is_unvetted = *get_text(t->request, "path") && demand.rule == RULE_GEN_VALID;
        verdict.violates_spec = fails && may_accuse(t) && !is_unvetted;
        if (is_unvetted)
            verdict.rule = RULE_NONE;
        t->is_tainted |= judgement == CODE_FORBIDDEN || is_resource_code(code);
        if (is_resource_code(code) && t->stance.leniency < MAY_BE_REFUSED)
            verdict.rule = RULE_GEN_RESOURCES;
    } else if (code == CL_SUCCESS) {
        verdict.call = NULL;
    }
    conclude(t, verdict);
    if (judgement == CODE_FORBIDDEN || (code != CL_SUCCESS && !demand.is_explicit))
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

static cl_int release(Test *t, const Object *object)
{
    json_t *arguments = json_pack("{ss}", "object", object->name);
    switch (object->kind) {
    case OBJECT_QUEUE:
        announce(t, "clReleaseCommandQueue", NULL, arguments);
        return cl.clReleaseCommandQueue(object->handle);
    case OBJECT_PROGRAM:
        announce(t, "clReleaseProgram", NULL, arguments);
        return cl.clReleaseProgram(object->handle);
    case OBJECT_KERNEL:
        announce(t, "clReleaseKernel", NULL, arguments);
        return cl.clReleaseKernel(object->handle);
    case OBJECT_SAMPLER:
        announce(t, "clReleaseSampler", NULL, arguments);
        return cl.clReleaseSampler(object->handle);
    case OBJECT_EVENT:
        announce(t, "clReleaseEvent", NULL, arguments);
        return cl.clReleaseEvent(object->handle);
    default:
        announce(t, "clReleaseMemObject", NULL, arguments);
        return cl.clReleaseMemObject(object->handle);
    }
}

void release_now(Test *t, Object *object)
{
    cl_int code = release(t, object);
    object->handle = NULL;
    t->writes++;
    amend(json_pack("{sb}", "matters", true));
    returned(t, code);
}

void release_objects_since(Test *t, const Object *kept)
{
    t->has_next_expectation = false;
    for (; t->newest != kept; t->newest = t->newest->older)
        if (t->newest->handle)
            returned(t, release(t, t->newest));
}
