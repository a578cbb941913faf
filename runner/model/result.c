/* Results as JSON. docs/formats.md describes the fields. */
#include "model/result.h"

#include "model/listing.h"

const char *const harm_names[HARM_COUNT] = {
    NULL, "wrong-data", "crash", "hang", "valid-refused", "wrong-answer", "invalid-accepted",
};
const char *const kind_names[KIND_COUNT] = {
    NULL,          "violation", "setup",          "robustness",  "timeout",     "order",
    "unconfirmed", "unchecked", "invalid-kernel", "expectation", "interrupted", "error",
};

static const char *const views[] = {NULL, "unjudged", "clean", "differs", "objects"};

static void map_error(Mapper *mapper, void *value)
{
    Outcome *outcome = value;
    map_text(mapper, "call", &outcome->call);
    map_int(mapper, "code", &outcome->code);
    if (!is_reading(mapper))
        put_text(mapper->object, "name", code_name(outcome->code));
}

/* What a verdict and the summary of an attempt share. */
static void map_what_happened(Mapper *mapper, Status *status, Outcome *outcome)
{
    MAP_CHOICE(mapper, "status", *status, status_names);
    map_text(mapper, "message", &outcome->message);
    if (is_reading(mapper) && !outcome->message)
        outcome->message = "";
    if (map_presence(mapper, "error", &outcome->has_code)) {
        map_object(mapper, "error", map_error, outcome);
        return;
    }
    if (!is_reading(mapper))
        put(mapper->object, "error", json_null());
    map_text(mapper, "call", &outcome->call);
    map_text(mapper, "signal", &outcome->signal);
    if (map_presence(mapper, "exit_code", &outcome->has_exit_code))
        map_count(mapper, "exit_code", &outcome->exit_code);
}

static void map_verdict(Mapper *mapper, Verdict *verdict)
{
    Outcome *outcome = &verdict->outcome;
    map_what_happened(mapper, &verdict->status, outcome);
    map_flag(mapper, "violates_spec", &verdict->violates_spec);
    MAP_CHOICE(mapper, "harm", verdict->harm, harm_names);
    MAP_CHOICE(mapper, "kind", verdict->kind, kind_names);
    map_rule(mapper, "rule", &outcome->stance.rule);
    map_text_or_null(mapper, "known_issue", &verdict->known_issue);
    map_flag(mapper, "flaky", &verdict->is_flaky);
    map_flag_if_set(mapper, "setup_problem", &outcome->is_setup_problem);
    bool is_decided_by_a_step = verdict->status == STATUS_NOTE || is_finding(verdict->status);
    if (has_field(mapper, "decided_by", is_decided_by_a_step && outcome->has_step))
        map_size(mapper, "decided_by", &outcome->step);
    if (!is_reading(mapper) && *activity_of(outcome))
        put_text(mapper->object, "during", activity_of(outcome));
}

static void map_boundary(Mapper *mapper, void *value)
{
    Boundary *boundary = value;
    map_text(mapper, "unit", &boundary->unit);
    map_count(mapper, "right", &boundary->right);
    map_count(mapper, "wrong", &boundary->wrong);
    map_text(mapper, "text", &boundary->text);
}

static void map_part_result(Mapper *mapper, void *value)
{
    PartResult *part = value;
    map_text(mapper, "name", &part->name);
    map_verdict(mapper, &part->verdict);
    map_size(mapper, "attempt", &part->verdict.attempt);
    map_text(mapper, "witness", &part->witness);
    if (has_field(mapper, "opt_disable", part->unoptimized != STATUS_NONE))
        MAP_CHOICE(mapper, "opt_disable", part->unoptimized, status_names);
    map_texts(mapper, "cured_by", &part->cured_by);
    if (has_field(mapper, "oclgrind", part->view != OCLGRIND_NOT_ASKED))
        MAP_CHOICE(mapper, "oclgrind", part->view, views);
}

static void map_verdicts(Mapper *mapper, void *value)
{
    Result *result = value;
    map_text(mapper, "case", &result->case_id);
    map_text(mapper, "device", &result->device_id);
    map_verdict(mapper, &result->verdict);
    map_texts(mapper, "depends_on", &result->depends_on);
    map_texts(mapper, "fixed_issues", &result->fixed_issues);
    if (has_field(mapper, "boundary", result->boundary.text != NULL))
        map_object(mapper, "boundary", map_boundary, &result->boundary);
    map_text(mapper, "command", &result->command);
    map_flag_if_set(mapper, "gpu_reset", &result->has_reset_gpu);
    map_text(mapper, "held_back", &result->held_back);
    map_flag_if_set(mapper, "ended_early", &result->ended_early);
    if (has_field(mapper, "accuracy", result->accuracy_count > 0))
        MAP_LIST(mapper, "accuracy", map_accuracy, result->accuracies, result->accuracy_count);
    if (has_field(mapper, "parts", result->part_count > 0))
        MAP_LIST(mapper, "parts", map_part_result, result->parts, result->part_count);
    map_text(mapper, "output", &result->verdict.output);
}

static json_t *summary_json(AttemptSummary summary)
{
    Mapper mapper = {json_object(), NULL};
    map_what_happened(&mapper, &summary.status, &summary.outcome);
    return mapper.object;
}

static void add_steps(json_t *json, const Attempt *attempt)
{
    size_t count = attempt->step_count;
    map_list(&(Mapper){json, NULL}, "steps", map_step, attempt->steps, &count, sizeof(Step));
}

static bool decides_a_failing_part(const Result *result, size_t attempt)
{
    for (size_t i = 0; i < result->part_count; i++) {
        const Verdict *verdict = &result->parts[i].verdict;
        if (verdict->attempt == attempt && is_finding(verdict->status))
            return true;
    }
    return false;
}

/* The deciding attempt's steps and output stand in the result itself. */
static json_t *attempt_json(const Result *result, size_t index)
{
    const Attempt *attempt = result->attempts[index].attempt;
    json_t *json = summary_json(result->attempts[index]);
    put(json, "milliseconds", json_count(attempt->milliseconds));
    put(json, "earlier_cases", json_count(attempt->earlier_cases));
    if (attempt->first_part)
        put(json, "first_part", json_count(attempt->first_part));
    if (index == result->verdict.attempt)
        return json;
    const char *shown = result->verdict.output ? result->verdict.output : "";
    if (attempt->output && !equal(attempt->output, shown))
        put_text(json, "output", attempt->output);
    if (decides_a_failing_part(result, index))
        add_steps(json, attempt);
    return json;
}

static json_t *outline_json(AttemptSummary summary)
{
    return json_pack("{ss so}", "status", status_name(summary.status), "message",
                     json_text(summary.outcome.message));
}

static json_t *evidence_json(const Evidence *evidence)
{
    json_t *json = json_object();
    if (evidence->unoptimized.status)
        put(json, "opt_disable", outline_json(evidence->unoptimized));
    Evidence own = *evidence;
    map_texts(&(Mapper){json}, "switches", &own.switches);
    map_texts(&(Mapper){json}, "cured_by", &own.cured_by);
    map_text(&(Mapper){json}, "backtrace", &own.backtrace);
    if (evidence->view) {
        json_t *oclgrind = outline_json(evidence->oclgrind);
        put_text(oclgrind, "verdict", views[evidence->view]);
        put_text(oclgrind, "version", evidence->oclgrind_version);
        if (evidence->complaint)
            put_text(oclgrind, "complaint", evidence->complaint);
        if (evidence->oclgrind.attempt && evidence->oclgrind.attempt->output)
            put_text(oclgrind, "output", evidence->oclgrind.attempt->output);
        put(json, "oclgrind", oclgrind);
    }
    return json;
}

json_t *result_json(const Result *result)
{
    json_t *json = to_json(map_verdicts, result), *attempts = json_array();
    for (size_t i = 0; i < result->attempt_count; i++)
        json_array_append_new(attempts, attempt_json(result, i));
    put(json, "attempts", attempts);
    put(json, "evidence", evidence_json(&result->evidence));
    if (!json_object_size(get(json, "evidence")))
        json_object_del(json, "evidence");

    Attempt deciding =
        result->attempt_count ? *result->attempts[result->verdict.attempt].attempt : (Attempt){0};
    Mapper mapper = {json, NULL};
    if (result->attempt_count)
        map_count(&mapper, "milliseconds", &deciding.milliseconds);
    if (deciding.output_dropped)
        map_count(&mapper, "output_dropped", &deciding.output_dropped);
    map_texts(&mapper, "callbacks", &deciding.callbacks);
    map_values(&mapper, "observed", &deciding.observed);
    add_steps(json, &deciding); /* the long field comes last */
    return json;
}

static const char *deciding_log(Arena *arena, const json_t *steps, const Verdict *verdict)
{
    return verdict->outcome.step
               ? kept_text(arena, get(json_array_get(steps, verdict->outcome.step - 1), "log"))
               : NULL;
}

Result result_of_json(const json_t *json)
{
    Result result = {0};
    from_json(map_verdicts, json, &result.arena, &result);
    result.verdict.log = deciding_log(&result.arena, get(json, "steps"), &result.verdict);
    for (size_t i = 0; i < result.part_count; i++) {
        Verdict *verdict = &result.parts[i].verdict;
        const json_t *attempt = json_array_get(get(json, "attempts"), verdict->attempt);
        const char *own_output = kept_text(&result.arena, get(attempt, "output"));
        verdict->output = own_output ? own_output : result.verdict.output;
        verdict->log = deciding_log(&result.arena,
                                    get(get(attempt, "steps") ? attempt : json, "steps"), verdict);
    }
    return result;
}

void free_result(Result *result)
{
    arena_free(&result->arena);
}
