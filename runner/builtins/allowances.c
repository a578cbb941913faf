#include "builtins/allowances.h"

#include <float.h>
#include <math.h>

#include "model/comparison.h"

static double least_normal(Type type)
{
    return type == TYPE_HALF ? 0x1p-14 : type == TYPE_FLOAT ? FLT_MIN : DBL_MIN;
}

bool is_subnormal(Type type, uint64_t bits)
{
    double magnitude = type_is_real(type) ? fabs(real_of_bits(type, bits)) : 0;
    return magnitude > 0 && magnitude < least_normal(type);
}

static Arithmetic arithmetic_of(const Allowances *allowances, const Form *form, Type type)
{
    /* Storing a half is the same on every device, but that an embedded one may flush it. */
    if (type == TYPE_HALF && form->only_stores_half)
        return (Arithmetic){.may_flush = allowances->is_embedded,
                            .rounds_to_zero = allowances->of_type[TYPE_FLOAT].rounds_to_zero};
    Arithmetic arithmetic = allowances->of_type[type];
    arithmetic.may_flush |= form->may_flush;
    return arithmetic;
}

double bound_of(const Allowances *allowances, const Form *form)
{
    return allowances->is_embedded ? form->embedded_bound : form->full_bound;
}

/* A subnormal argument may be taken for a zero of either sign, so it has several right results.
 * A device that rounds to zero overflows to its largest number. */
static bool is_beyond_device(const Allowances *allowances, const Form *form, const Operand *operand,
                             size_t input)
{
    if (!type_is_real(operand->type))
        return false;
    Arithmetic arithmetic = arithmetic_of(allowances, form, operand->type);
    bool is_result = operand == &form->result;
    bool may_not_overflow = is_result && arithmetic.rounds_to_zero;
    for (unsigned lane = 0; lane < operand->lanes; lane++) {
        uint64_t bits = operand_bits(operand, input, lane);
        double value = real_of_bits(operand->type, bits);
        if ((arithmetic.may_flush && !is_result && is_subnormal(operand->type, bits)) ||
            (arithmetic.lacks_infinities && !(fabs(value) < largest_real(operand->type))) ||
            (may_not_overflow && isinf(value)))
            return true;
    }
    return false;
}

Standing standing_of(const Allowances *allowances, const Form *form, size_t input)
{
    Mark mark = mark_of(form, input);
    bool is_left_out =
        mark == MARK_OPEN || is_beyond_device(allowances, form, &form->result, input);
    for (size_t i = 0; i < form->argument_count && !is_left_out; i++)
        is_left_out = is_beyond_device(allowances, form, &form->arguments[i], input);
    if (is_left_out)
        return LEFT_OUT;
    if (mark == MARK_ORDINARY && bound_of(allowances, form) < 0)
        return MEASURED;
    unsigned since = mark == MARK_EDGE ? form->edges_since : form->bound_since;
    return since > 100 && allowances->version < since ? ADVISED : DEMANDED;
}

/* Any result that is allowed and subnormal may become a zero of either sign. nextafter may give the
 * least normal number in its place. */
static void allow_flushing(Type type, double bound, bool is_edge, Expected *expected)
{
    double magnitude = fabs(real_of_bits(type, expected->bits));
    double reach = least_normal(type) + bound * ulp_size(type, 0, 0);
    if (magnitude > reach || (magnitude == 0 && is_edge) || isnan(magnitude))
        return;
    Tolerance *tolerance = &expected->tolerance;
    tolerance->has_signed_zeros = false;
    if (magnitude > 0)
        tolerance->absolute = fmax(tolerance->absolute, fmax(magnitude, least_normal(type)));
}

Expected expected_of(const Allowances *allowances, const Form *form, size_t input, unsigned lane)
{
    Type type = form->result.type;
    Expected expected = {operand_bits(&form->result, input, lane)};
    if (!type_is_real(type))
        return expected;
    Arithmetic arithmetic = arithmetic_of(allowances, form, type);
    bool is_edge = mark_of(form, input) == MARK_EDGE;
    double bound = is_edge ? 0 : fmax(bound_of(allowances, form), 0);
    bool has_sign = is_edge || (bound == 0 && !form->has_any_zero);
    expected.residual = residual_of(form, input, lane);
    expected.tolerance = (Tolerance){
        .absolute = distance_of(form, input, lane),
        .ulps = arithmetic.rounds_to_zero && bound == 0 && !is_edge,
        .ulps_from_exact = bound,
        /* In the embedded profile a zero may always be positive. */
        .has_signed_zeros = has_sign && !allowances->is_embedded,
    };
    if (arithmetic.may_flush)
        allow_flushing(type, bound, is_edge, &expected);
    return expected;
}

bool is_as_expected(Type type, const Expected *expected, uint64_t actual)
{
    Data one = {DATA_FILL, type, 1, expected->bits, .value_count = 1};
    one.tolerance = expected->tolerance;
    one.residuals = &expected->residual;
    return data_accepts(&one, 0, actual);
}

double error_of(Type type, const Expected *expected, uint64_t actual)
{
    if (!type_is_real(type))
        return actual == expected->bits ? 0 : INFINITY;
    double wanted = real_of_bits(type, expected->bits), got = real_of_bits(type, actual);
    if (!isfinite(wanted) || isnan(got))
        return elements_match(type, expected->bits, actual, (Tolerance){0}) ? 0 : INFINITY;
    /* Where only the rounded value is kept, the ulp is the gap on the result's side of it. */
    bool is_rounded = expected->tolerance.ulps_from_exact == 0 && expected->residual == 0;
    double residual =
        is_rounded && got != wanted ? copysign(0x1p-60, got - wanted) : expected->residual;
    return fmax(error_in_ulps(type, wanted, residual, got), 0);
}
