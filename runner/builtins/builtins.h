/* The cases builtin/..., which check OpenCL C's functions against exact values. See
 * docs/built-ins.md. */
#pragma once

#include "harness/harness.h"

/* Runs the forms that the table lists under the case's id. The case must be tagged SURVEYED. */
void check_builtins(Test *t);
