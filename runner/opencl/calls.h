/* The rows of calls.def, extensions.def and routines.def. */
#pragma once

#include "model/step.h"

typedef void (*Function)(void);
typedef void(CL_CALLBACK *ContextCallback)(const char *, const void *, size_t, void *);
typedef void(CL_CALLBACK *EventCallback)(cl_event, cl_int, void *);
typedef void(CL_CALLBACK *ContextNotice)(cl_context, void *);
typedef void(CL_CALLBACK *MemoryNotice)(cl_mem, void *);
typedef void(CL_CALLBACK *ProgramNotice)(cl_program, void *);
typedef void(CL_CALLBACK *SvmFreeNotice)(cl_command_queue, cl_uint, void **, void *);
typedef void(CL_CALLBACK *NativeKernel)(void *);

/* One real argument, or what a call returns. */
typedef union {
    uint64_t number;
    void *pointer;
    Function function;
} Word;

enum { MOST_PARAMETERS = 20 };

typedef struct CallRow {
    const char *name;
    Signature signature;
    /* Takes a word for each parameter, and an extension's function. Returns the code as a number,
     * or the pointer that it made. */
    Word (*dispatch)(const struct CallRow *row, const Word *words, Function extension);
    size_t entry_offset; /* in a cl_icd_dispatch */
} CallRow;

/* Each ends with a NULL name. */
extern const CallRow call_rows[], extension_rows[], routine_rows[];

/* NULL for a function that has no row. */
const CallRow *find_call_row(const char *name);
/* The place of a row of calls.def in a table of entries. */
void **entry_in(const void *table, const CallRow *row);
/* The function's name, without the revision that a row of extensions.def may add. */
Label function_name(const CallRow *row);
bool has_parameter(const CallRow *row, const char *parameter);
/* The number of parameters, where the row has no such one. */
size_t place_of(const CallRow *row, const char *parameter);
/* A routine for with_function(), or NULL. */
Function find_callback(const char *name);
