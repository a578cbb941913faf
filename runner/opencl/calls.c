#include "opencl/calls.h"

#include <string.h>

#include "opencl/entries.h"

cl_icd_dispatch cl;

#define ROWS "opencl/calls.def"
#define FUNCTION_OF(name) cl.name
#include "opencl/dispatch.h"

#define ROW(name, since, effect, returns) \
    {#name, \
     {LIST_OF(parameters_of_##name), returns, since, effect}, \
     dispatch_##name, \
     offsetof(cl_icd_dispatch, name)},
const CallRow call_rows[] = {
#include ROWS
    {NULL},
};

const CallRow *find_call_row(const char *name)
{
    const CallRow *const tables[] = {call_rows, extension_rows, routine_rows};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const CallRow *row = tables[i]; row->name; row++)
            if (equal(row->name, name))
                return row;
    return NULL;
}

void **entry_in(const void *table, const CallRow *row)
{
    return (void **)((const char *)table + row->entry_offset);
}

Label function_name(const CallRow *row)
{
    const char *revision = strstr(row->name, "__");
    return label("%.*s", (int)(revision ? (size_t)(revision - row->name) : strlen(row->name)),
                 row->name);
}

size_t place_of(const CallRow *row, const char *parameter)
{
    const Texts *parameters = &row->signature.parameters;
    size_t place = 0;
    while (place < parameters->count && !equal(parameters->items[place], parameter))
        place++;
    return place;
}

bool has_parameter(const CallRow *row, const char *parameter)
{
    return place_of(row, parameter) < row->signature.parameters.count;
}
