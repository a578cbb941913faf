/* What OpenCL C says of one lane of a number.
 *
 * A lane holds a signed integer with its sign extended, an unsigned one as it is, and a float as
 * its bits. A function that returns a text gives NULL, or the reason why the language does not
 * settle the result on every device. */
#pragma once

#include "hunt/c_type.h"

typedef enum {
    OP_NONE, /* a plain assignment */
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_XOR,
    OP_AND,
    OP_OR,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_LESS,
    OP_AT_MOST,
    OP_GREATER,
    OP_AT_LEAST,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_BOTH,
    OP_EITHER,
    OP_NEGATE,
    OP_COMPLEMENT,
    OP_NOT,
    OP_COUNT
} Operator;

bool is_shift(Operator op);
bool is_comparison(Operator op);
bool is_logical(Operator op);

/* The low bits of `value` that the type has, as a lane. */
uint64_t wrapped(Type type, uint64_t value);
uint64_t least_of(Type type);
uint64_t greatest_of(Type type);
bool is_negative(Type type, uint64_t lane);
bool is_less(Type type, uint64_t a, uint64_t b);
bool is_top_bit_set(Type type, uint64_t lane);
/* For a small whole number, in any type. */
uint64_t lane_of(Type type, int number);

/* Only floats that need no rounding, and are far from the subnormals, are the same everywhere. */
const char *exact_float(double value, uint64_t *lane);
double float_in(uint64_t lane);

/* A comparison gives 0 or 1. A unary operator ignores `b`. */
const char *calculate(Operator op, Type type, uint64_t a, uint64_t b, uint64_t *result);
const char *convert_lane(Type from, Type to, bool saturates, uint64_t *lane);

/* An integer of 128 bits, which holds every sum and product of two lanes. */
typedef struct {
    uint64_t high, low;
} Wide;

Wide widened(Type type, uint64_t lane);
Wide wide_sum(Wide a, Wide b);
Wide wide_difference(Wide a, Wide b);
Wide wide_product(Wide a, Wide b);
/* The low half of what is left after a shift to the right by 1 to 64 bits. */
uint64_t wide_bits_from(Wide value, unsigned first_bit);
/* For an unsigned type the value must not be negative. */
uint64_t saturated(Type type, Wide value);
