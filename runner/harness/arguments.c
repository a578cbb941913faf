/* A call's arguments: as the caller gives them, and as the driver gets them. */
#include <string.h>

#include "harness/calls.h"

Argument with_number(const char *key, uint64_t number)
{
    return (Argument){{key, VALUE_NUMBER, .number = number}};
}

Argument with_status(const char *key, cl_int status)
{
    return (Argument){
        {key, status < 0 ? VALUE_NEGATIVE : VALUE_NUMBER, .number = (uint64_t)status}};
}

Argument with_flag(const char *key, bool flag)
{
    return (Argument){{key, VALUE_FLAG, .number = flag}};
}

Argument with_text(const char *key, const char *text)
{
    return (Argument){{key, text ? VALUE_TEXT : VALUE_NULL, .text = text}};
}

Argument with_sizes(const char *key, Range sizes)
{
    return (Argument){{key, sizes.dims ? VALUE_SIZES : VALUE_NULL, .sizes = sizes}};
}

Argument with_memory(const char *key, Data data, const void *memory)
{
    return (Argument){{key, VALUE_DATA, .recorded = {data}}, .memory = memory};
}

Argument with_data(const char *key, Data data)
{
    return with_memory(key, data, NULL);
}

Argument with_one_object(const char *key, Object *const *object)
{
    Argument argument = with_text(key, *object ? (*object)->name : NULL);
    argument.objects = *object ? object : NULL;
    return argument;
}

Argument with_objects(const char *key, Object *const *objects, size_t count)
{
    return (Argument){{key, VALUE_NAMES, .names = {NULL, count}}, objects};
}

Argument only_if(bool is_given, Argument argument)
{
    return is_given ? argument : (Argument){{NULL}};
}

const Argument *find_argument(const Call *request, const char *key)
{
    for (size_t i = 0; i < request->argument_count; i++)
        if (request->arguments[i].value.key && equal(request->arguments[i].value.key, key))
            return &request->arguments[i];
    return NULL;
}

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

static void *handle_of(const Object *object)
{
    return object->kind == OBJECT_VALUES ? object->contents : object->handle;
}

static void *copy_of(Test *t, const void *value, size_t bytes)
{
    return memcpy(scratch(t, bytes), value, bytes);
}

static void *list_of_handles(Test *t, Argument argument)
{
    void **handles = argument.objects ? scratch(t, length_of(argument) * sizeof *handles) : NULL;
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

static void *host_memory(Test *t, Argument argument)
{
    if (argument.memory || argument.value.kind != VALUE_DATA)
        return (void *)argument.memory;
    return keep(t, data_contents(&argument.value.recorded.data));
}

static size_t bytes_of(Argument argument)
{
    return argument.value.kind == VALUE_DATA ? data_bytes(&argument.value.recorded.data) : 0;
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
        return host_memory(t, argument_of(request, "value"));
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
    if (starts_with(parameter, "source:"))
        return (Word){.pointer = copy_of(t, &argument.value.text, sizeof(char *))};
    if (starts_with(parameter, "object:"))
        return (Word){.pointer = argument.objects ? handle_of(*argument.objects) : NULL};
    if (starts_with(parameter, "objects:"))
        return (Word){.pointer = list_of_handles(t, argument)};
    if (starts_with(parameter, "sizes:"))
        return (Word){.pointer = list_of_sizes(t, argument)};
    return (Word){.pointer = host_memory(t, argument)};
}

static void *context_properties(Test *t)
{
    cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                          (cl_context_properties)t->session->platform, 0};
    return copy_of(t, properties, sizeof properties);
}

Word word_for(Test *t, const Call *request, Announced *announced, const char *parameter)
{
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
        {"null", {.pointer = NULL}},
        {"one", {.number = 1}},
        {"platform", {.pointer = session->platform}},
        {"device", {.pointer = session->device_id}},
        {"devices", {.pointer = &session->device_id}},
        {"context", {.pointer = session->context}},
        {"queue", {.pointer = t->queue ? t->queue->handle : session->queue}},
        {"context_callback", request->callback},
        {"event_callback", request->callback},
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
