/* The rows of routines.def. */
#include "opencl/routines.h"
#include "opencl/routines/listed_version.h"
#include "opencl/routines/names_as_text.h"
#include "opencl/routines/odd_word.h"

#define ROWS "opencl/routines.def"
#define FUNCTION_OF(name) name
#include "opencl/dispatch.h"

#define ROW(name, since, effect, returns) \
    {#name, {LIST_OF(parameters_of_##name), returns, since, effect, HOME_ROUTINE}, dispatch_##name},
const CallRow routine_rows[] = {
#include ROWS
    {NULL},
};

Function find_callback(const char *name)
{
#define NAMED(callback) {#callback, (Function)(callback)},
    const struct {
        const char *name;
        Function function;
    } callbacks[] = {EACH_CALLBACK(NAMED)};
    for (size_t i = 0; i < COUNT_OF(callbacks); i++)
        if (equal(callbacks[i].name, name))
            return callbacks[i].function;
    return NULL;
}
