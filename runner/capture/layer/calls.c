/* Every row of the call table becomes a function that passes the call on, and looks at its code. */
#include <string.h>

#include "capture/layer/layer.h"
#include "capture/layer/words.h"
#include "opencl/calls.h"
#include "opencl/parameters.h"

static bool same(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

static cl_int with_failure_told(const char *function, cl_int code)
{
    if (code != CL_SUCCESS)
        tell_failure(function, code, "");
    return code;
}

static void note_made(const char *function, const char *type, void *made)
{
    if (same(type, "cl_mem"))
        note_object(made, MEMORY_OBJECT);
    else if (same(type, "cl_sampler"))
        note_object(made, SAMPLER_OBJECT);
    else if (same(type, "cl_kernel"))
        note_object(made, KERNEL_OBJECT);
    else if (same(type, "cl_program"))
        forget_origin(made);
    else if (same(function, "clCreateUserEvent"))
        note_user_event();
}

/* A program need not ask for the code, so the layer has a place of its own for it. */
static const cl_int *place_for_code(const char *last_kind, void *last_word, cl_int *own)
{
    if (!same(last_kind, "code"))
        return own;
    void **given = last_word;
    if (!*given)
        *given = own;
    return *given;
}

#define AS_NUMBER(type, text) text
#define AS_POINTER(text) text
#define AS_FUNCTION(type, text) text
#define AS_NOTHING(text) text
#define CALL(...)
#define DO(...)
#define MAKE(name, since, effect, type, ...) static const char *kinds_of_##name[] = {__VA_ARGS__};
#include "opencl/calls.def"
#include "opencl/forget_rows.h"

#define AS_NUMBER(type, text) type
#define AS_POINTER(text) void *
#define AS_FUNCTION(type, text) type
#define AS_NOTHING(text) int
#define PASS_ON(name, type, ...) ((type(*)(__VA_ARGS__))(Function)next.name)(PASS(__VA_ARGS__))
#define CALL(name, since, effect, ...) \
    static cl_int watch_##name(DECLARE(__VA_ARGS__)) \
    { \
        return with_failure_told(#name, PASS_ON(name, cl_int, __VA_ARGS__)); \
    }
#define DO(...)
#define MAKE(name, since, effect, type, ...) \
    static type watch_##name(DECLARE(__VA_ARGS__)) \
    { \
        cl_int own = CL_SUCCESS; \
        const cl_int *code = \
            place_for_code(kinds_of_##name[LENGTH(__VA_ARGS__) - 1], &word1, &own); \
        type made = PASS_ON(name, type, __VA_ARGS__); \
        if (with_failure_told(#name, *code) == CL_SUCCESS && made) \
            note_made(#name, #type, made); \
        return made; \
    }
#include "opencl/calls.def"
#include "opencl/forget_rows.h"

static void replace(void *entry, Function function)
{
    memcpy(entry, &function, sizeof function);
}

void watch_all_calls(cl_icd_dispatch *table)
{
#define CALL(name, ...) replace(&table->name, (Function)watch_##name);
#define MAKE CALL
#define DO(...)
#include "opencl/calls.def"
#include "opencl/forget_rows.h"
}
