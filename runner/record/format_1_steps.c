#include "record/format_1_steps.h"

#include "model/listing.h"
#include "opencl/calls.h"
#include "opencl/spelling.h"

/* Format 1 left out the arguments that were the same in every such call. */
static const struct {
    const char *call, *key;
    uint64_t number;
    const char *json; /* in place of the number */
} constant_arguments[] = {
    {"clCreateSubBuffer", "flags", CL_MEM_READ_WRITE},
    {"clCreateSubBuffer", "create_type", CL_BUFFER_CREATE_TYPE_REGION},
    {"clCreateImage", "image_type", CL_MEM_OBJECT_IMAGE2D},
    {"clGetSupportedImageFormats", "image_type", CL_MEM_OBJECT_IMAGE2D},
    {"clGetSupportedImageFormats", "entries", 1024},
    {"clGetSupportedImageFormats", "type", .json = "\"uint\""},
    {"clGetSupportedImageFormats", "count", 2048},
    {"clEnqueueReadBuffer", "blocking", .json = "true"},
    {"clEnqueueReadImage", "blocking", .json = "true"},
    {"clEnqueueReadImage", "origin", .json = "[0, 0, 0]"},
    {"clEnqueueFillBuffer", "storage", .json = "\"reused\""},
    {"clEnqueueFillImage", "origin", .json = "[0, 0, 0]"},
    {"clEnqueueMapBuffer", "blocking", .json = "true"},
    {"clEnqueueMapBuffer", "map_flags", CL_MAP_READ},
    {"clLinkProgram", "options", .json = "\"\""},
    {"clSetEventCallback", "status", CL_COMPLETE},
    {"clGetEventInfo", "query", .json = "\"CL_EVENT_COMMAND_EXECUTION_STATUS\""},
    {"clGetEventInfo", "query_value", CL_EVENT_COMMAND_EXECUTION_STATUS},
    {"clGetEventInfo", "type", .json = "\"int\""},
    {"clGetEventInfo", "count", 1},
};

static void complete_arguments(const char *call, json_t *arguments)
{
    for (size_t i = 0; i < COUNT_OF(constant_arguments); i++) {
        const char *key = constant_arguments[i].key, *json = constant_arguments[i].json;
        if (equal(constant_arguments[i].call, call) && !get(arguments, key))
            put(arguments, key,
                json ? json_loads(json, JSON_DECODE_ANY, NULL)
                     : json_count(constant_arguments[i].number));
    }
    if (equal(call, "clEnqueueCopyBufferRect")) { /* always within one buffer */
        json_object_set(arguments, "target", get(arguments, "object"));
        json_object_set(arguments, "target_row_pitch", get(arguments, "row_pitch"));
        json_object_set(arguments, "target_slice_pitch", get(arguments, "slice_pitch"));
    }
}

static void add_spellings(json_t *step)
{
    Arena arena = {0};
    Values arguments = {0};
    map_values(&(Mapper){step, &arena}, "args", &arguments);
    for (Value *value = arguments.items; value < arguments.items + arguments.count; value++) {
        Label spelling = spell_argument(arguments, value->key);
        value->spelling = *spelling.text ? arena_keep(&arena, copy_text(spelling.text)) : NULL;
    }
    map_details_of_values(&(Mapper){step, NULL}, &arguments);
    arena_free(&arena);
}

static void add_premises(json_t *step, const DeviceLimits *device)
{
    Premise premises[MOST_PREMISES];
    size_t count =
        premises_of_launch(device, rule_from_id(get_text(step, "rule")), get_flag(step, "is_valid"),
                           range_of_json(get(get(step, "args"), "local")), premises);
    map_list(&(Mapper){step, NULL}, "premises", map_premise, premises, &count, sizeof *premises);
}

void upgrade_format_1_step(json_t *step, const DeviceLimits *device)
{
    const CallRow *row = find_call_row(get_text(step, "call"));
    if (!row || !json_is_object(get(step, "args")))
        return;
    json_object_update_new(step, to_json(map_signature, &row->signature));
    complete_arguments(row->name, get(step, "args"));
    add_spellings(step);
    if (get(step, "rule"))
        add_premises(step, device);
    if (has_word("clCreateContext clCreateCommandQueue clGetEventInfo", row->name) &&
        !get(step, "makes"))
        put(step, "implied", json_true());
}
