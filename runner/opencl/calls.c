/* Reads calls.def three times: for the parameters, for the dispatch, and for the rows. */
#include "opencl/calls.h"

#include "opencl/parameters.h"

cl_icd_dispatch cl;

#define AS_NUMBER(type, text) text
#define AS_POINTER(text) text
#define AS_FUNCTION(member, text) text
#define AS_NOTHING(text) text
#define CALL(name, since, effect, ...) static const char *parameters_of_##name[] = {__VA_ARGS__};
#define MAKE(name, since, effect, type, ...) CALL(name, since, effect, __VA_ARGS__)
#include "opencl/calls.def"
#undef AS_NUMBER
#undef AS_POINTER
#undef AS_FUNCTION
#undef AS_NOTHING
#undef CALL
#undef MAKE

static size_t place_of(const CallRow *row, const char *parameter)
{
    const Texts *parameters = &row->signature.parameters;
    size_t place = 0;
    while (place < parameters->count && !equal(parameters->items[place], parameter))
        place++;
    return place;
}

#define AS_NUMBER(type, text) (type) words[place_of(row, text)].number
#define AS_POINTER(text) words[place_of(row, text)].pointer
#define AS_FUNCTION(member, text) words[place_of(row, text)].member
#define AS_NOTHING(text) NULL
#define CALL(name, since, effect, ...) \
    static Word dispatch_##name(const CallRow *row, const Word *words) \
    { \
        return (Word){.number = (uint64_t)cl.name(__VA_ARGS__)}; \
    }
#define MAKE(name, since, effect, type, ...) \
    static Word dispatch_##name(const CallRow *row, const Word *words) \
    { \
        type made = cl.name(__VA_ARGS__); \
        return (Word){.pointer = made}; \
    }
#include "opencl/calls.def"
#undef CALL
#undef MAKE

#define ROW(name, since, effect, returns) \
    {#name, \
     {{parameters_of_##name, COUNT_OF(parameters_of_##name)}, returns, since, effect}, \
     offsetof(cl_icd_dispatch, name), \
     dispatch_##name},
#define CALL(name, since, effect, ...) ROW(name, since, EFFECT_##effect, NULL)
#define MAKE(name, since, effect, type, ...) ROW(name, since, EFFECT_##effect, #type)
const CallRow call_rows[] = {
#include "opencl/calls.def"
    {NULL},
};

const CallRow *find_call_row(const char *name)
{
    for (const CallRow *row = call_rows; row->name; row++)
        if (equal(row->name, name))
            return row;
    return NULL;
}

void **entry_in(const void *table, const CallRow *row)
{
    return (void **)((const char *)table + row->entry_offset);
}

bool has_parameter(const CallRow *row, const char *parameter)
{
    return place_of(row, parameter) < row->signature.parameters.count;
}
