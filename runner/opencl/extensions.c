/* The rows of extensions.def. Each is read once more than the others, for its prototype. */
#include "opencl/calls.h"
#include "opencl/parameters.h"

#define ROWS "opencl/extensions.def"

#define AS_NUMBER(type, text) type
#define AS_POINTER(text) void *
#define AS_FUNCTION(type, text) Function
#define SPELT(...) #__VA_ARGS__
#define MAKE(name, since, effect, type, ...) \
    typedef type(CL_API_CALL *type_of_##name)(__VA_ARGS__); \
    static const char prototype_of_##name[] = SPELT(__VA_ARGS__);
#define CALL(name, since, effect, ...) MAKE(name, since, effect, cl_int, __VA_ARGS__)
#include ROWS
#include "opencl/forget_rows.h"

#define FUNCTION_OF(name) ((type_of_##name)extension)
#include "opencl/dispatch.h"

#define ROW(name, since, effect, returns) \
    {#name, \
     {LIST_OF(parameters_of_##name), returns, since, effect, HOME_EXTENSION, prototype_of_##name}, \
     dispatch_##name},
const CallRow extension_rows[] = {
#include ROWS
    {NULL},
};
