/* What a case of built-ins tries on a device. */
#pragma once

#include "builtins/allowances.h"
#include "harness/harness.h"

/* A form at one width, with its inputs as data or as constants in the source. */
typedef struct {
    const Form *form;
    const Allowances *allowances;
    unsigned width;
    bool is_of_constants;
    const size_t *inputs; /* those that are not left out */
    size_t input_count;
    const char *options; /* of its build */
} Check;

typedef struct {
    Check *items;
    size_t count;
} Checks;

/* A check's edge cases are a part of their own, so that a known fault in one kind of input does not
 * hide a new one in the other. Its few constants are one part, and count as ordinary. */
typedef enum { ORDINARY_INPUTS, EDGE_CASES, ASPECT_COUNT } Aspect;

/* The same in every worker of a run. Checks that can share a kernel stand together. Skips the case
 * where there is none. */
Checks checks_of_case(Test *t);
Aspect aspect_of(const Check *check, size_t input);
/* Whether an operand needs the type's arithmetic. */
bool calculates_with(const Form *form, Type type);
