/* The rows of calls.def. */
#pragma once

#include "model/step.h"

#include <CL/cl_icd.h>

/* The entries of the rows, once the loader is open. Those after 1.1 may be NULL. */
extern cl_icd_dispatch cl;

typedef void(CL_CALLBACK *ContextCallback)(const char *, const void *, size_t, void *);
typedef void(CL_CALLBACK *EventCallback)(cl_event, cl_int, void *);

/* One real argument, or what a call returns. */
typedef union {
    uint64_t number;
    void *pointer;
    ContextCallback context_callback;
    EventCallback event_callback;
} Word;

enum { MOST_PARAMETERS = 16 };

typedef struct CallRow {
    const char *name;
    Signature signature;
    size_t entry_offset; /* in a cl_icd_dispatch */
    /* Takes a word for each parameter. Returns the code as a number, or the pointer that it made.
     */
    Word (*dispatch)(const struct CallRow *row, const Word *words);
} CallRow;

/* Ends with a NULL name. */
extern const CallRow call_rows[];

/* NULL for a function that has no row. */
const CallRow *find_call_row(const char *name);
/* The row's place in a table of entries. */
void **entry_in(const void *table, const CallRow *row);
bool has_parameter(const CallRow *row, const char *parameter);
