/* A call's arguments as the caller gives them. */
#include <string.h>

#include "harness/calls.h"

Argument with_number(const char *key, uint64_t number)
{
    return (Argument){{key, VALUE_NUMBER, .number = number}};
}

Argument spelt(Argument argument, const Quantity *spelling)
{
    argument.value.origin = spelling;
    return argument;
}

Argument with_worked_out(Test *t, const char *key, Number number)
{
    Quantity *origin = scratch(t, sizeof *origin);
    *origin = quantity_of(t, number);
    return spelt(with_number(key, number.value), number.reading ? origin : NULL);
}

Argument without(const char *key)
{
    return with_text(key, NULL);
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

static void *lasting(Test *t, const void *memory, size_t bytes)
{
    return memory ? memcpy(scratch(t, bytes), memory, bytes) : NULL;
}

/* The macros of calls.h point at compound literals, which end with their block. */
static Argument kept_argument(Test *t, Argument argument)
{
    Value *value = &argument.value;
    size_t objects = value->kind == VALUE_NAMES ? value->names.count : 1;
    argument.objects = lasting(t, argument.objects, objects * sizeof(Object *));
    value->origin = lasting(t, value->origin, sizeof(Quantity));
    if (value->kind == VALUE_DATA) {
        Data *data = &value->recorded.data;
        data->values = lasting(t, data->values, data->value_count * type_size(data->type));
    }
    return argument;
}

Call kept_call(Test *t, Call request)
{
    Argument *arguments = scratch(t, (request.argument_count + 1) * sizeof *arguments);
    for (size_t i = 0; i < request.argument_count; i++)
        arguments[i] = kept_argument(t, request.arguments[i]);
    request.arguments = arguments;
    return request;
}

void change_argument(Test *t, Call *request, Argument argument)
{
    Argument *arguments = scratch(t, (request->argument_count + 1) * sizeof *arguments);
    const Argument *replaced = find_argument(request, argument.value.key);
    size_t count = 0;
    for (size_t i = 0; i < request->argument_count; i++)
        if (&request->arguments[i] != replaced)
            arguments[count++] = request->arguments[i];
    arguments[count++] = kept_argument(t, argument);
    request->arguments = arguments;
    request->argument_count = count;
}
