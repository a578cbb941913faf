/* A call's arguments as the driver gets them. */
#include <string.h>

#include "harness/calls.h"

/* One that is left out reads as NULL or 0. */
static Argument argument_of(const Call *request, const char *key)
{
    const Argument *argument = find_argument(request, key);
    return argument ? *argument : (Argument){{key, VALUE_NULL}};
}

static size_t host_size(Test *t, uint64_t size)
{
    require(t, size == (size_t)size, "A 32-bit host cannot express %s.", count_label(size).text);
    return (size_t)size;
}

static size_t size_given(Test *t, const Call *request, const char *key)
{
    return host_size(t, argument_of(request, key).value.number);
}

static size_t length_of(Argument argument)
{
    ValueKind kind = argument.value.kind;
    return kind == VALUE_SIZES   ? argument.value.sizes.dims
           : kind == VALUE_NAMES ? argument.value.names.count
                                 : kind != VALUE_NULL;
}

static void *copy_of(Test *t, const void *value, size_t bytes)
{
    return memcpy(scratch(t, bytes), value, bytes);
}

static void *list_of_handles(Test *t, Argument argument)
{
    size_t bytes = (length_of(argument) + 1) * sizeof(void *);
    void **handles = argument.objects ? scratch(t, bytes) : NULL;
    for (size_t i = 0; handles && i < length_of(argument); i++)
        handles[i] = handle_of(argument.objects[i]);
    return handles;
}

static void *list_of_sizes(Test *t, Argument argument)
{
    size_t length = length_of(argument);
    size_t *sizes = length ? scratch(t, MAX_OF(length, MAX_DIMS) * sizeof *sizes) : NULL;
    for (unsigned d = 0; d < length; d++)
        sizes[d] = host_size(t, range_side(argument.value.sizes, d));
    return sizes;
}

static void *memory_of(Test *t, const Call *request, const char *key)
{
    Argument argument = argument_of(request, key);
    if (argument.value.kind == VALUE_NAMES)
        return list_of_handles(t, argument);
    if (argument.objects) {
        size_t offset = size_given(t, request, label("%s_offset", key).text);
        return offset ? (char *)handle_of(*argument.objects) + offset
                      : handle_of(*argument.objects);
    }
    if (argument.memory || argument.value.kind != VALUE_DATA)
        return (void *)argument.memory;
    return keep(t, data_contents(&argument.value.recorded.data));
}

static size_t bytes_of(Argument argument)
{
    if (argument.value.kind == VALUE_NAMES)
        return argument.value.names.count * sizeof(void *);
    return argument.value.kind == VALUE_DATA ? data_bytes(&argument.value.recorded.data) : 0;
}

static Function function_named(Test *t, Argument argument)
{
    Function function = argument.value.text ? find_callback(argument.value.text) : NULL;
    if (argument.value.text && !function)
        give_up(t, "opencl/routines.h has no callback %s.", argument.value.text);
    return function;
}

static void *structure(Test *t, const Call *request, const char *type)
{
    if (starts_with(type, "cl_buffer_region:")) {
        cl_buffer_region region = {size_given(t, request, "origin"),
                                   size_given(t, request, "size")};
        return copy_of(t, &region, sizeof region);
    }
    if (starts_with(type, "cl_image_format:")) {
        cl_image_format format = {(cl_uint)size_given(t, request, "channel_order"),
                                  (cl_uint)size_given(t, request, "channel_type")};
        return copy_of(t, &format, sizeof format);
    }
    Object *const *store = argument_of(request, "buffer").objects;
    cl_image_desc shape = {
        .image_type = (cl_uint)size_given(t, request, "image_type"),
        .image_width = size_given(t, request, "width"),
        .image_height = size_given(t, request, "height"),
        .image_depth = size_given(t, request, "depth"),
        .image_array_size = size_given(t, request, "array_size"),
        .image_row_pitch = size_given(t, request, "row_pitch"),
        .image_slice_pitch = size_given(t, request, "slice_pitch"),
        .num_mip_levels = (cl_uint)size_given(t, request, "mip_levels"),
        .num_samples = (cl_uint)size_given(t, request, "samples"),
        .buffer = store ? (*store)->handle : NULL,
    };
    return copy_of(t, &shape, sizeof shape);
}

static size_t size_of_kernel_argument(Test *t, const Call *request)
{
    if (find_argument(request, "object"))
        return sizeof(cl_mem);
    return bytes_of(argument_of(request, "value")) + size_given(t, request, "local_bytes");
}

static void *value_of_kernel_argument(Test *t, const Call *request)
{
    const Argument *object = find_argument(request, "object");
    if (!object)
        return memory_of(t, request, "value");
    void *handle = object->objects ? handle_of(*object->objects) : NULL;
    return copy_of(t, &handle, sizeof handle);
}

/* The parameters of the form "kind:key". */
static Word given_word(Test *t, const Call *request, const char *parameter)
{
    const char *key = strchr(parameter, ':') + 1;
    if (starts_with(parameter, "struct:"))
        return (Word){.pointer = structure(t, request, key)};
    Argument argument = argument_of(request, key);
    if (starts_with(parameter, "number:"))
        return (Word){.number = argument.value.number};
    if (starts_with(parameter, "length:"))
        return (Word){.number = length_of(argument)};
    if (starts_with(parameter, "bytes:"))
        return (Word){.number = bytes_of(argument)};
    if (starts_with(parameter, "text:"))
        return (Word){.pointer = (void *)(argument.memory ? argument.memory : argument.value.text)};
    if (starts_with(parameter, "function:"))
        return (Word){.function = function_named(t, argument)};
    if (starts_with(parameter, "source:") && argument.value.kind == VALUE_TEXT)
        return (Word){.pointer = copy_of(t, &argument.value.text, sizeof(char *))};
    if (starts_with(parameter, "object:"))
        return (Word){.pointer = argument.objects ? handle_of(*argument.objects) : NULL};
    if (starts_with(parameter, "objects:"))
        return (Word){.pointer = list_of_handles(t, argument)};
    if (starts_with(parameter, "sizes:") && argument.value.kind != VALUE_DATA)
        return (Word){.pointer = list_of_sizes(t, argument)};
    return (Word){.pointer = memory_of(t, request, key)};
}

static void *context_properties(Test *t)
{
    cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                          (cl_context_properties)t->session->platform, 0};
    return copy_of(t, properties, sizeof properties);
}

/* The key of the argument that takes a parameter's place: see opencl/parameters.h. */
static Label replacing_key(const char *parameter)
{
    const char *colon = strchr(parameter, ':');
    if (!colon)
        return label("%s", parameter);
    if (starts_with(parameter, "struct:"))
        return label("%.*s", (int)strcspn(colon + 1, ":"), colon + 1);
    if (starts_with(parameter, "length:") || starts_with(parameter, "bytes:"))
        return label("%s_%.*s", colon + 1, (int)(colon - parameter), parameter);
    return (Label){""};
}

static Word replacing_word(Test *t, const Call *request, const Argument *argument)
{
    const Value *value = &argument->value;
    if (value->kind == VALUE_NUMBER)
        return (Word){.number = value->number};
    if (ends_with(value->key, "_callback"))
        return (Word){.function = function_named(t, *argument)};
    return (Word){.pointer = memory_of(t, request, value->key)};
}

Word word_for(Test *t, const Call *request, Announced *announced, const char *parameter)
{
    const Argument *replacement = find_argument(request, replacing_key(parameter).text);
    if (replacement)
        return replacing_word(t, request, replacement);
    if (equal(parameter, "devices_length"))
        return (Word){.number = find_argument(request, "devices")
                                    ? length_of(argument_of(request, "devices"))
                                    : 1};
    if (strchr(parameter, ':'))
        return given_word(t, request, parameter);
    if (equal(parameter, "context_properties"))
        return (Word){.pointer = context_properties(t)};
    if (equal(parameter, "argument_size"))
        return (Word){.number = size_of_kernel_argument(t, request)};
    if (equal(parameter, "argument_value"))
        return (Word){.pointer = value_of_kernel_argument(t, request)};

    Session *session = t->session;
    Object made = announced->made ? *announced->made : (Object){OBJECT_ANSWER};
    const struct {
        const char *parameter;
        Word word;
    } at_hand[] = {
        {"nothing", {.pointer = NULL}},
        {"platform", {.pointer = session->platform}},
        {"device", {.pointer = session->device_id}},
        {"devices", {.pointer = &session->device_id}},
        {"context", {.pointer = session->context}},
        {"queue", {.pointer = t->queue ? t->queue->handle : session->queue}},
        {"context_callback", {.function = request->callback}},
        {"event_callback", {.function = request->callback}},
        {"callback_data", {.pointer = request->callback_data}},
        {"room", {.pointer = made.contents}},
        {"list", {.pointer = made.contents}},
        {"room_bytes", {.number = made.bytes}},
        {"size_returned", {.pointer = &announced->size}},
        {"count_returned", {.pointer = &announced->count}},
        {"event", {.pointer = made.kind == OBJECT_EVENT ? &announced->event : NULL}},
        {"code", {.pointer = &announced->code}},
    };
    for (size_t i = 0; i < COUNT_OF(at_hand); i++)
        if (equal(at_hand[i].parameter, parameter))
            return at_hand[i].word;
    give_up(t, "%s has a parameter of the unknown kind '%s'.", request->name, parameter);
}
