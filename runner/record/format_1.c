#include "record/format_1.h"

#include <stdlib.h>
#include <string.h>

#include "model/judge.h"
#include "record/format_1_steps.h"

static Status status_of(const json_t *verdict)
{
    return status_from_name(get_text(verdict, "status"));
}

/* Format 1 kept no symptom, but the step that decided shows it. */
static Symptom symptom_of(const json_t *verdict, const json_t *steps)
{
    Status status = status_of(verdict);
    if (status != STATUS_FAIL)
        return status == STATUS_CRASH         ? SYMPTOM_DEATH
               : status == STATUS_TIMEOUT     ? SYMPTOM_SILENCE
               : status == STATUS_INTERRUPTED ? SYMPTOM_VANISHED
                                              : SYMPTOM_NONE;
    const json_t *step = json_array_get(steps, get_count(verdict, "decided_by"));
    const json_t *code = get(get(verdict, "error"), "code");
    const char *check = get_text(step, "check");
    if (get_flag(verdict, "setup_problem"))
        return SYMPTOM_REFUSAL;
    if (!code)
        return has_word("number clock", check) ? SYMPTOM_WRONG_ANSWER : SYMPTOM_WRONG_DATA;
    if (json_integer_value(code) == CL_SUCCESS)
        return SYMPTOM_ACCEPTANCE;
    bool should_succeed = !equal(check, "code");
    FOR_EACH (allowed, get(step, "allowed"))
        should_succeed |= json_integer_value(allowed) == CL_SUCCESS;
    return should_succeed ? SYMPTOM_REFUSAL : SYMPTOM_WRONG_ANSWER;
}

/* As that release's reports named it. */
static Kind kind_of(const json_t *verdict, const json_t *result)
{
    Status status = status_of(verdict);
    if (get_flag(verdict, "violates_spec"))
        return KIND_VIOLATION;
    if (status != STATUS_FAIL && status != STATUS_CRASH)
        return kind_of_status(status);
    if (get_flag(verdict, "setup_problem") || get_flag(result, "setup_problem"))
        return KIND_SETUP;
    if (get(result, "depends_on"))
        return KIND_ORDER;
    return *get_text(verdict, "rule") || status == STATUS_CRASH ? KIND_ROBUSTNESS
                                                                : KIND_EXPECTATION;
}

/* Whether the step is a launch, or the wait for one. */
static bool is_in_launch(const json_t *steps, size_t index)
{
    for (size_t count = MIN_OF(index + 1, json_array_size(steps)); count > 0; count--) {
        const json_t *step = json_array_get(steps, count - 1);
        const char *call = get_text(step, "call");
        if (equal(call, "clEnqueueNDRangeKernel"))
            return true;
        if (!get(step, "check") && !equal(call, "clWaitForEvents"))
            return false;
    }
    return false;
}

static Harm upgrade_verdict(json_t *verdict, const json_t *result)
{
    const json_t *steps = get(result, "steps");
    Outcome outcome = {symptom_of(verdict, steps), .call = get_text(verdict, "call")};
    outcome.stance.is_in_launch = is_in_launch(steps, (size_t)get_count(verdict, "decided_by"));
    put_text(verdict, "harm", harm_names[harm_of_symptom(outcome.symptom)]);
    put_text(verdict, "kind", kind_names[kind_of(verdict, result)]);
    if (*activity_of(&outcome))
        put_text(verdict, "during", activity_of(&outcome));
    return harm_of_symptom(outcome.symptom);
}

static void add_part_like(json_t *result, json_t *name, const char *message)
{
    static const char *const fields[] = {"status",     "violates_spec", "rule",   "error",
                                         "flaky",      "call",          "signal", "exit_code",
                                         "decided_by", "setup_problem"};
    json_t *part = json_pack("{so ss}", "name", name, "message", message);
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        put_field_of(part, fields[i], result);
    if (!json_is_array(get(result, "parts")))
        put(result, "parts", json_array());
    json_array_append_new(get(result, "parts"), part);
}

/* Format 1 listed neither a failure outside the parts, nor a part that the process did not survive.
 * Only the message named that one. */
static void list_deciding_part(json_t *result)
{
    Status status = status_of(result);
    const char *message = get_text(result, "message"), *end = strstr(message, ": The process ");
    if (status >= STATUS_INTERRUPTED && end)
        add_part_like(result, json_bytes(message, (size_t)(end - message)), end + strlen(": "));
    if (!json_array_size(get(result, "parts")) || status <= STATUS_NOTE)
        return;
    if (!find_by(get(result, "parts"), "status", status_name(status)))
        add_part_like(result, json_string(rest_of_the_case), message);
    if (status >= STATUS_INTERRUPTED)
        put(result, "ended_early", json_true());
}

static void upgrade_parts(json_t *result, Harm harm)
{
    json_t *names = json_object();
    FOR_EACH (part, get(result, "parts")) {
        char *name = number_apart(names, get_text(part, "name"));
        put_text(part, "name", name);
        free(name);
        harm = worse_harm(harm, upgrade_verdict(part, result));
        if (is_finding(status_of(part))) /* a result was known only where all of its parts were */
            put_field_of(part, "known_issue", result);
    }
    put_text(result, "harm", harm_names[harm]);
    json_decref(names);
}

void upgrade_format_1_result(json_t *result, const json_t *device)
{
    DeviceLimits limits = device_limits_from_json(device);
    FOR_EACH (step, get(result, "steps"))
        upgrade_format_1_step(step, &limits);
    list_deciding_part(result);
    upgrade_parts(result, upgrade_verdict(result, result));
    if (status_of(result) == STATUS_SKIP && strstr(get_text(result, "message"), "has --gentle"))
        put_text(result, "held_back", "gentle");
}
