/* Steps as JSON. docs/formats.md describes the fields. */
#include "model/step.h"

#include "model/listing.h"

static const char *const relations[] = {"==", ">=", "<="};

static void map_codes(Mapper *mapper, const char *key, CodeSet *set)
{
    if (is_reading(mapper)) {
        FOR_EACH (code, get(mapper->object, key))
            code_set_add(set, (int)json_integer_value(code));
        return;
    }
    json_t *codes = json_array();
    for (size_t i = 0; i < set->count; i++)
        json_array_append_new(codes, json_integer(set->codes[i]));
    put(mapper->object, key, codes);
}

static void map_expectation(Mapper *mapper, void *value)
{
    Expectation *expectation = value;
    map_codes(mapper, "allowed", &expectation->allowed);
    map_codes(mapper, "tolerated", &expectation->tolerated);
    map_flag(mapper, "any_error_tolerated", &expectation->any_error_tolerated);
}

void map_signature(Mapper *mapper, void *value)
{
    static const char *const effects[] = {"acts", "looks", "shapes", "queues", "releases"};
    Signature *signature = value;
    map_texts(mapper, "parameters", &signature->parameters);
    map_text(mapper, "returns", &signature->returns);
    map_unsigned(mapper, "since", &signature->since);
    MAP_CHOICE(mapper, "effect", signature->effect, effects);
    static const char *const homes[] = {"core", "extension", "routine"};
    if (has_field(mapper, "home", signature->home != HOME_CORE))
        MAP_CHOICE(mapper, "home", signature->home, homes);
    map_text(mapper, "prototype", &signature->prototype);
}

void map_premise(Mapper *mapper, void *value)
{
    static const char *const facts[] = {"device_version", "device_group_limit", "device_side_limit",
                                        "kernel_group_limit", "non_uniform_groups"};
    Premise *premise = value;
    MAP_CHOICE(mapper, "fact", premise->fact, facts);
    if (premise->fact == FACT_DEVICE_SIDE_LIMIT)
        map_unsigned(mapper, "dimension", &premise->dimension);
    MAP_CHOICE(mapper, "relation", premise->relation, relations);
    map_count(mapper, "value", &premise->value);
}

void map_reply(Mapper *mapper, void *value)
{
    Reply *reply = value;
    if (map_presence(mapper, "code", &reply->has_code))
        map_int(mapper, "code", &reply->code);
    if (map_presence(mapper, "status", &reply->has_status))
        map_int(mapper, "status", &reply->status);
    map_text(mapper, "log", &reply->log);
    if (!map_presence(mapper, "answer", &reply->has_answer))
        return;
    map_type(mapper, "answer_type", &reply->answer.type);
    const char *text = reply->answer.values;
    if (reply->answer.type != TYPE_CHAR)
        map_elements(mapper, "answer", &reply->answer);
    else
        map_text(mapper, "answer", &text);
    if (reply->answer.type == TYPE_CHAR && is_reading(mapper))
        reply->answer.values = text;
    map_size(mapper, "size", &reply->answer_size);
}

static void map_call(Mapper *mapper, CallStep *call)
{
    map_text(mapper, "call", &call->name);
    map_values(mapper, "args", &call->arguments);
    map_details_of_values(mapper, &call->arguments);
    map_text(mapper, "makes", &call->makes);
    map_signature(mapper, &call->signature);
    if (map_presence(mapper, "expects", &call->has_expectation))
        map_object(mapper, "expects", map_expectation, &call->expectation);
    map_flag_if_set(mapper, "implied", &call->is_implied);
    map_flag_if_set(mapper, "matters", &call->matters);
    if (has_field(mapper, "rule", call->rule != RULE_NONE)) {
        map_rule(mapper, "rule", &call->rule);
        map_flag(mapper, "is_valid", &call->is_valid);
        MAP_LIST(mapper, "premises", map_premise, call->premises, call->premise_count);
    }
    map_reply(mapper, &call->reply);
}

static void map_difference(Mapper *mapper, void *value)
{
    Difference *difference = value;
    map_type(mapper, "type", &difference->type);
    map_size(mapper, "index", &difference->index);
    map_element(mapper, "expected", difference->type, &difference->expected);
    map_element(mapper, "actual", difference->type, &difference->actual);
}

static void map_expected_data(Mapper *mapper, void *value)
{
    DataCheck *check = value;
    map_recorded_data(mapper, &check->expected);
    if (has_field(mapper, "residuals", check->residuals.data.count > 0))
        map_object(mapper, "residuals", map_recorded_data, &check->residuals);
    if (has_field(mapper, "struct_padding", check->struct_padding.data.count > 0))
        map_object(mapper, "struct_padding", map_recorded_data, &check->struct_padding);
}

static void map_data_check(Mapper *mapper, DataCheck *check)
{
    map_text(mapper, "what", &check->what);
    map_text(mapper, "of", &check->of);
    map_size(mapper, "first", &check->first);
    map_object(mapper, "expected", map_expected_data, check);
    map_size(mapper, "wrong", &check->wrong);
    MAP_LIST(mapper, "differences", map_difference, check->differences, check->difference_count);
}

static void map_clock_check(Mapper *mapper, ClockCheck *check)
{
    map_text(mapper, "queue", &check->queue);
    map_text(mapper, "kernel", &check->kernel);
    map_count(mapper, "global", &check->global);
    map_count(mapper, "local", &check->local);
    map_unsigned(mapper, "launches", &check->rounds);
    map_unsigned(mapper, "shortest_milliseconds", &check->pause_milliseconds);
    map_unsigned(mapper, "least_percent", &check->least_percent);
    map_unsigned(mapper, "most_percent", &check->most_percent);
    map_text(mapper, "percent", &check->percent);
}

static void map_check(Mapper *mapper, Step *step)
{
    static const char *const kinds[] = {NULL,      "code", "completion", "number",
                                        "premise", "data", "output",     "clock"};
    MAP_CHOICE(mapper, "check", step->kind, kinds);
    map_flag(mapper, "ok", &step->is_met);
    if (step->kind == STEP_CODE || step->kind == STEP_COMPLETION)
        map_int(mapper, "actual", &step->code.actual);
    if (step->kind == STEP_CODE) {
        map_codes(mapper, "allowed", &step->code.allowed);
        map_text(mapper, "reason", &step->code.reason);
    } else if (step->kind == STEP_NUMBER || step->kind == STEP_PREMISE) {
        map_object(mapper, "actual", map_quantity, &step->number.actual);
        MAP_CHOICE(mapper, "relation", step->number.relation, relations);
        map_object(mapper, "expected", map_quantity, &step->number.expected);
    } else if (step->kind == STEP_DATA) {
        map_data_check(mapper, &step->data);
    } else if (step->kind == STEP_OUTPUT) {
        map_text(mapper, "expected", &step->output.expected);
        map_text(mapper, "actual", &step->output.actual);
    } else if (step->kind == STEP_CLOCK) {
        map_clock_check(mapper, &step->clock);
    }
}

void map_step(Mapper *mapper, void *value)
{
    Step *step = value;
    if (has_field(mapper, "check", step->kind != STEP_CALL))
        map_check(mapper, step);
    else
        map_call(mapper, &step->call);
    map_unsigned(mapper, "part", &step->stretch);
}
