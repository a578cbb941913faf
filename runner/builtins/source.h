/* The OpenCL C of checks. A check has the same statements in a shared kernel as alone. */
#pragma once

#include "builtins/batch.h"

/* "float4", or "float" for one lane. */
Label vector_name(Type type, unsigned lanes);
/* A text of the table, with its $ words filled in. */
Label expanded(const Check *check, const char *text);

/* The pragmas that any of the checks needs. */
void add_pragmas(Text *source, const Check *checks, size_t count);
/* A kernel whose first argument chooses one of the checks. The result's buffer follows, and then
 * MOST_OPERANDS for the arguments. */
void add_shared_kernel(Test *t, Text *source, const char *name, const Check *checks, size_t count);
/* A program with the kernel "witness". It takes the result's buffer, and then one for each argument
 * unless those are constants. */
char *witness_source(const Batch *batch);
