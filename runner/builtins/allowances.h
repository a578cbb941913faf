/* What the specification lets a given device return for an input. Nothing here calls OpenCL. */
#pragma once

#include "builtins/forms.h"

/* How a device calculates with one type of real. */
typedef struct {
    bool may_flush, lacks_infinities, rounds_to_zero;
} Arithmetic;

typedef struct {
    unsigned version;
    bool is_embedded;
    Arithmetic of_type[TYPE_COUNT];
} Allowances;

/* From the least that is asked of an input's result to the most. */
typedef enum {
    LEFT_OUT, /* the result is open, and the input may be unsafe */
    MEASURED, /* the function has no bound */
    ADVISED,  /* only a later version of the text demands it */
    DEMANDED,
} Standing;

typedef struct {
    uint64_t bits;
    double residual;
    Tolerance tolerance;
} Expected;

/* In ulps. 0 asks for the correctly rounded result, and a negative number for nothing. */
double bound_of(const Allowances *allowances, const Form *form);
Standing standing_of(const Allowances *allowances, const Form *form, size_t input);
Expected expected_of(const Allowances *allowances, const Form *form, size_t input, unsigned lane);
/* By the comparison that a kernel file gets. */
bool is_as_expected(Type type, const Expected *expected, uint64_t actual);
/* In ulps. Infinite where either is no number, and for any wrong integer. */
double error_of(Type type, const Expected *expected, uint64_t actual);
bool is_subnormal(Type type, uint64_t bits);
