#include "kernel_file/numbers.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "model/comparison.h"

/* Enough of a decimal number to place it within a tiny part of a double's ulp. */
enum { COMPARED_DIGITS = 36 };

static bool is_hexadecimal(const char *digits)
{
    return starts_with(digits, "0x") || starts_with(digits, "0X");
}

static const char *without_sign(const char *word)
{
    return word + (*word == '-' || *word == '+');
}

static const char *parse_integer(const char *word, uint64_t *value)
{
    const char *digits = without_sign(word);
    char *end;
    errno = 0;
    uint64_t magnitude = strtoull(digits, &end, is_hexadecimal(digits) ? 16 : 10);
    *value = *word == '-' ? 0 - magnitude : magnitude;
    if (*end || !isdigit((unsigned char)*digits))
        return "is not a whole number";
    return errno ? "does not fit 64 bits" : NULL;
}

/* 0 once the digits have run out. */
static int next_digit(const char **at)
{
    *at += **at == '.';
    return isdigit((unsigned char)**at) ? *(*at)++ - '0' : 0;
}

/* By what fraction of itself `rounded` falls short of the decimal number that it was read from.
 * Not every system has a type wider than double, so the two are subtracted digit by digit. */
static double decimal_shortfall(const char *digits, double rounded)
{
    Label printed = label("%.*e", COMPARED_DIGITS, rounded);
    const char *own = printed.text;
    digits += strspn(digits, "0.");
    /* The two may lie on either side of a power of ten, as 0.999... and 1 do. */
    double whole = *own == '1' && *digits >= '5' ? next_digit(&own) : 0;
    double difference = whole == 0 && *digits == '1' && *own >= '5' ? next_digit(&digits) : -whole;
    for (int i = 0; i < COMPARED_DIGITS; i++) {
        int digit = next_digit(&own);
        whole = whole * 10 + digit;
        difference = difference * 10 + (next_digit(&digits) - digit);
    }
    return difference / whole;
}

/* The same for the digits after "0x", which are gathered in two doubles. */
static double hexadecimal_shortfall(const char *at, double rounded)
{
    double upper = 0, lower = 0, weight = 1;
    long exponent = 0;
    bool is_fraction = false;
    for (; isxdigit((unsigned char)*at) || *at == '.'; at++) {
        double digit = (double)strtol((char[]){*at, '\0'}, NULL, 16);
        if (*at == '.') {
            is_fraction = true;
        } else if (upper < 0x1p48) {
            upper = upper * 16 + digit;
            exponent -= is_fraction ? 4 : 0;
        } else {
            weight /= 16;
            lower += digit * weight;
            exponent += is_fraction ? 0 : 4;
        }
    }
    exponent += *at == 'p' || *at == 'P' ? strtol(at + 1, NULL, 10) : 0;
    double whole = ldexp(rounded, (int)-exponent);
    return (upper - whole + lower) / whole;
}

/* `value` is the double nearest to `word`, and `rounded` the nearest of the type. */
static double residual_of(Type type, const char *word, double value, double rounded)
{
    if (type != TYPE_DOUBLE || value == 0)
        return (value - rounded) / ulp_size(type, rounded, value - rounded);
    const char *digits = without_sign(word);
    double shortfall = is_hexadecimal(digits) ? hexadecimal_shortfall(digits + 2, fabs(value))
                                              : decimal_shortfall(digits, fabs(value));
    return shortfall * (value / ulp_size(type, value, shortfall * copysign(1, value)));
}

static const char *parse_real(Type type, const char *word, uint64_t *bits, double *residual)
{
    char *end;
    double value = strtod(word, &end), stated = 0;
    if (isnan(value) && !strchr(word, '(')) /* C libraries differ in a NaN's sign and bits */
        value = copysign(NAN, *word == '-' ? -1 : 1);
    bool states_residual = end > word && (*end == '+' || *end == '-') && ends_with(end, "ulp");
    if (states_residual)
        stated = strtod(end, &end);
    if (end == word || !equal(end, states_residual ? "ulp" : ""))
        return "is not a number";
    *bits = bits_of_real(type, value);
    if (!residual)
        return states_residual ? "needs a tolerance with a point, such as 2.0 ulp" : NULL;
    *residual = 0;
    if (!isfinite(value))
        return states_residual ? "is not a number" : NULL;
    /* An exact value just past the largest finite one still allows that one. */
    if (fabs(value) > largest_real(type))
        *bits = bits_of_real(type, copysign(largest_real(type), value));
    double rounded = real_of_bits(type, *bits);
    *residual = states_residual ? stated : residual_of(type, word, value, rounded);
    bool overflows = fabs(rounded) == largest_real(type) && *residual * rounded > 0;
    return fabs(*residual) < 1 || overflows ? NULL : "adds a whole ulp or more";
}

const char *parse_element(Type type, const char *word, uint64_t *bits, double *residual)
{
    bool is_bits = starts_with(word, "bits:");
    if (type_is_real(type) && !is_bits)
        return parse_real(type, word, bits, residual);
    const char *problem = parse_integer(is_bits ? word + strlen("bits:") : word, bits);
    uint64_t mask = UINT64_MAX >> (64 - 8 * type_size(type));
    if (!problem && is_bits && *bits > mask)
        return "has more bits than the type";
    *bits &= mask; /* as in C: piglit's own files give 0xdead for a char */
    return problem;
}

static Label finite_word(Type type, uint64_t bits)
{
    double value = real_of_bits(type, bits);
    /* piglit rounds a half in a way of its own, so that gets every digit. */
    for (int digits = type == TYPE_HALF ? 17 : 6; digits <= 17; digits++) {
        Label word = label("%.*g", digits, value);
        if (!strchr(word.text, 'e') && bits_of_real(type, strtod(word.text, NULL)) == bits)
            return word;
    }
    return label("%a", value);
}

Label element_word(Type type, uint64_t bits, const double *residual)
{
    if (!type_is_real(type))
        return type_is_signed(type) ? element_label(type, bits) : label("%" PRIu64, bits);
    double value = real_of_bits(type, bits);
    const char *sign = bits >> (8 * type_size(type) - 1) ? "-" : "";
    if (isinf(value))
        return label("%sinf", sign);
    if (isnan(value))
        return bits == bits_of_real(type, copysign(NAN, *sign ? -1 : 1))
                   ? label("%snan", sign)
                   : label("bits:0x%" PRIx64, bits);
    if (!residual)
        return finite_word(type, bits);
    return *residual == 0 ? label("%a", value) : label("%a%+.17gulp", value, *residual);
}
