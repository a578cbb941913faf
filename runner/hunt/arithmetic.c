#include "hunt/arithmetic.h"

#include <math.h>

/* With these limits a double holds every sum and product of two floats without rounding. */
static const double float_limit = 16777216, float_steps_per_unit = 1024;

static const char signed_overflow[] = "a signed integer overflows";
static const char size_t_matters[] = "the result depends on the width of size_t";

bool is_shift(Operator op)
{
    return op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT;
}

bool is_comparison(Operator op)
{
    return op >= OP_LESS && op <= OP_UNEQUAL;
}

bool is_logical(Operator op)
{
    return op == OP_BOTH || op == OP_EITHER || op == OP_NOT;
}

uint64_t wrapped(Type type, uint64_t value)
{
    uint64_t mask = UINT64_MAX >> (64 - bits_in(type));
    return type_is_signed(type) && is_top_bit_set(type, value) ? value | ~mask : value & mask;
}

uint64_t least_of(Type type)
{
    return type_is_signed(type) ? ~greatest_of(type) : 0;
}

uint64_t greatest_of(Type type)
{
    bool has_sign_bit = type_is_signed(type) || type == TYPE_SIZE;
    return UINT64_MAX >> (64 - bits_in(type) + has_sign_bit);
}

bool is_top_bit_set(Type type, uint64_t lane)
{
    return lane >> (bits_in(type) - 1) & 1;
}

bool is_negative(Type type, uint64_t lane)
{
    return type_is_signed(type) && is_top_bit_set(type, lane);
}

bool is_less(Type type, uint64_t a, uint64_t b)
{
    if (type == TYPE_FLOAT)
        return float_in(a) < float_in(b);
    return type_is_signed(type) ? (int64_t)a < (int64_t)b : a < b;
}

uint64_t lane_of(Type type, int number)
{
    return type == TYPE_FLOAT ? bits_of_real(type, number) : wrapped(type, (uint64_t)number);
}

double float_in(uint64_t lane)
{
    return real_of_bits(TYPE_FLOAT, lane);
}

/* Every zero becomes +0 here. Nothing that a valid kernel does can tell the two apart. */
const char *exact_float(double value, uint64_t *lane)
{
    double steps = value * float_steps_per_unit;
    if (!(fabs(value) < float_limit) || steps != floor(steps))
        return "a float is too large or too fine to be exact";
    *lane = value == 0 ? 0 : bits_of_real(TYPE_FLOAT, value);
    return float_in(*lane) == value ? NULL : "a float needs rounding";
}

Wide widened(Type type, uint64_t lane)
{
    return (Wide){is_negative(type, lane) ? UINT64_MAX : 0, lane};
}

Wide wide_sum(Wide a, Wide b)
{
    uint64_t low = a.low + b.low;
    return (Wide){a.high + b.high + (low < a.low), low};
}

Wide wide_difference(Wide a, Wide b)
{
    return (Wide){a.high - b.high - (a.low < b.low), a.low - b.low};
}

Wide wide_product(Wide a, Wide b)
{
    uint64_t a0 = a.low & UINT32_MAX, a1 = a.low >> 32, b0 = b.low & UINT32_MAX, b1 = b.low >> 32;
    uint64_t middle = a1 * b0 + (a0 * b0 >> 32);
    uint64_t carry = (a0 * b1 + (middle & UINT32_MAX)) >> 32;
    return (Wide){a1 * b1 + (middle >> 32) + carry + a.high * b.low + a.low * b.high,
                  a.low * b.low};
}

uint64_t wide_bits_from(Wide value, unsigned first_bit)
{
    return first_bit == 64 ? value.high : value.high << (64 - first_bit) | value.low >> first_bit;
}

static bool fits(Type type, Wide value)
{
    Wide kept = widened(type, wrapped(type, value.low));
    return kept.high == value.high && kept.low == value.low &&
           (type != TYPE_SIZE || value.low <= greatest_of(type));
}

uint64_t saturated(Type type, Wide value)
{
    if (fits(type, value))
        return value.low;
    return type_is_signed(type) && value.high >> 63 ? least_of(type) : greatest_of(type);
}

static const char *narrow(Type type, Wide value, uint64_t *result)
{
    *result = wrapped(type, value.low);
    if (fits(type, value))
        return NULL;
    return type == TYPE_SIZE ? size_t_matters : type_is_signed(type) ? signed_overflow : NULL;
}

static const char *divide(Operator op, Type type, uint64_t a, uint64_t b, uint64_t *result)
{
    if (b == 0)
        return "a division by zero";
    if (!type_is_signed(type)) {
        *result = op == OP_DIVIDE ? a / b : a % b;
        return NULL;
    }
    if (a == least_of(type) && b == UINT64_MAX)
        return signed_overflow;
    *result = (uint64_t)(op == OP_DIVIDE ? (int64_t)a / (int64_t)b : (int64_t)a % (int64_t)b);
    return NULL;
}

/* Unlike C, OpenCL C takes the count modulo the width, and fills with the sign. */
static const char *shift(Operator op, Type type, uint64_t a, uint64_t b, uint64_t *result)
{
    unsigned count = (unsigned)(b % bits_in(type));
    if (type == TYPE_SIZE && count != b)
        return size_t_matters;
    if (op == OP_SHIFT_RIGHT) {
        *result = is_negative(type, a) ? ~(~a >> count) : a >> count;
        return NULL;
    }
    if (is_negative(type, a))
        return "a negative number is shifted to the left";
    return narrow(type, wide_product(widened(type, a), (Wide){0, (uint64_t)1 << count}), result);
}

static const char *calculate_integer(Operator op, Type type, uint64_t a, uint64_t b,
                                     uint64_t *result)
{
    Wide left = widened(type, a), right = widened(type, b);
    switch (op) {
    case OP_ADD:
        return narrow(type, wide_sum(left, right), result);
    case OP_SUBTRACT:
        return narrow(type, wide_difference(left, right), result);
    case OP_MULTIPLY:
        return narrow(type, wide_product(left, right), result);
    case OP_NEGATE:
        return narrow(type, wide_difference((Wide){0}, left), result);
    case OP_DIVIDE:
    case OP_REMAINDER:
        return divide(op, type, a, b, result);
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
        return shift(op, type, a, b, result);
    case OP_COMPLEMENT:
        *result = wrapped(type, ~a);
        return type == TYPE_SIZE ? size_t_matters : NULL;
    default:
        *result = op == OP_XOR ? a ^ b : op == OP_AND ? a & b : a | b;
        return NULL;
    }
}

static const char *calculate_float(Operator op, double a, double b, uint64_t *result)
{
    switch (op) {
    case OP_ADD:
        return exact_float(a + b, result);
    case OP_SUBTRACT:
        return exact_float(a - b, result);
    case OP_MULTIPLY:
        return exact_float(a * b, result);
    case OP_NEGATE:
        return exact_float(-a, result);
    default:
        return "this operation on floats need not be exact";
    }
}

static bool holds(Operator op, Type type, uint64_t a, uint64_t b)
{
    switch (op) {
    case OP_LESS:
        return is_less(type, a, b);
    case OP_AT_MOST:
        return !is_less(type, b, a);
    case OP_GREATER:
        return is_less(type, b, a);
    case OP_AT_LEAST:
        return !is_less(type, a, b);
    case OP_EQUAL:
        return a == b;
    case OP_UNEQUAL:
        return a != b;
    case OP_BOTH:
        return a && b;
    case OP_EITHER:
        return a || b;
    default:
        return !a;
    }
}

const char *calculate(Operator op, Type type, uint64_t a, uint64_t b, uint64_t *result)
{
    if (is_comparison(op) || is_logical(op)) {
        *result = holds(op, type, a, b);
        return NULL;
    }
    if (type == TYPE_FLOAT)
        return calculate_float(op, float_in(a), float_in(b), result);
    return calculate_integer(op, type, a, b, result);
}

/* C99 leaves the conversion of a value that a signed type cannot hold to the implementation. */
const char *convert_lane(Type from, Type to, bool saturates, uint64_t *lane)
{
    if (from == to)
        return NULL;
    if (to == TYPE_FLOAT)
        return exact_float(type_is_signed(from) ? (double)(int64_t)*lane : (double)*lane, lane);
    bool is_from_float = from == TYPE_FLOAT;
    Wide value = is_from_float ? widened(TYPE_LONG, (uint64_t)(int64_t)float_in(*lane))
                               : widened(from, *lane);
    if (saturates) {
        *lane = value.high && !type_is_signed(to) ? 0 : saturated(to, value);
        return NULL;
    }
    *lane = wrapped(to, value.low);
    bool wraps = !type_is_signed(to) && to != TYPE_SIZE && !is_from_float;
    return wraps || fits(to, value) ? NULL : "a conversion is out of range";
}
