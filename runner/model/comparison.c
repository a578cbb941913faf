/* These formulas are part of the result format: reproducers repeat them. */
#include "model/comparison.h"

#include <float.h>
#include <math.h>

#include "base/memory.h"

double largest_real(Type type)
{
    return type == TYPE_HALF ? 65504 : type == TYPE_FLOAT ? FLT_MAX : DBL_MAX;
}

double ulp_size(Type type, double rounded, double residual)
{
    int digits = type == TYPE_HALF ? 11 : type == TYPE_FLOAT ? FLT_MANT_DIG : DBL_MANT_DIG;
    int lowest = type == TYPE_HALF ? -13 : type == TYPE_FLOAT ? FLT_MIN_EXP : DBL_MIN_EXP;
    int exponent;
    double fraction = frexp(rounded, &exponent);
    /* The gap below a power of two is half the one above it. */
    exponent -= fabs(fraction) == 0.5 && fraction * residual <= 0;
    return ldexp(1, (rounded == 0 ? lowest : MAX_OF(exponent, lowest)) - digits);
}

double error_in_ulps(Type type, double wanted, double residual, double got)
{
    double ulp = ulp_size(type, wanted, residual), sign = copysign(1, got);
    /* Infinity stands for every value from one ulp past the largest finite one. */
    if (isinf(got))
        return (largest_real(type) - sign * wanted) / ulp + 1 - sign * residual;
    return fabs((got - wanted) / ulp - residual);
}

/* Maps elements to unsigned numbers of the same order, with neighbours one apart. */
static uint64_t rank_of(Type type, uint64_t bits)
{
    uint64_t sign = (uint64_t)1 << (8 * type_size(type) - 1);
    if (type_is_real(type))
        return bits & sign ? sign - (bits - sign) : sign + bits;
    return type_is_signed(type) ? bits ^ sign : bits;
}

static bool accepts(Type type, uint64_t expected, double residual, uint64_t actual,
                    const Tolerance *tolerance)
{
    if (tolerance->is_exact || (expected == actual && residual == 0))
        return expected == actual;
    if (type_is_real(type)) {
        double wanted = real_of_bits(type, expected), got = real_of_bits(type, actual);
        if (!isfinite(wanted) || isnan(got))
            return isnan(wanted) ? isnan(got) : got == wanted;
        if (tolerance->has_signed_zeros && wanted == 0 && got == 0 && expected != actual)
            return false;
        double bound = fmax(tolerance->absolute, tolerance->relative * fabs(wanted));
        if (bound > 0 && fabs(got - wanted) <= bound)
            return true;
        if (tolerance->ulps_from_exact > 0)
            return error_in_ulps(type, wanted, residual, got) <= tolerance->ulps_from_exact;
    }
    uint64_t a = rank_of(type, expected), b = rank_of(type, actual);
    return MAX_OF(a, b) - MIN_OF(a, b) <= tolerance->ulps;
}

bool elements_match(Type type, uint64_t expected, uint64_t actual, Tolerance tolerance)
{
    return accepts(type, expected, 0, actual, &tolerance);
}

bool data_accepts(const Data *expected, size_t index, uint64_t actual)
{
    if ((expected->is_padded && index % 4 == 3) ||
        (expected->is_struct_padding && expected->is_struct_padding[index % expected->struct_size]))
        return true;
    double residual = expected->residuals ? expected->residuals[index % expected->value_count] : 0;
    return accepts(expected->type, data_element(expected, index), residual, actual,
                   &expected->tolerance);
}
