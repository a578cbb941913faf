#include "model/element.h"

#include <math.h>
#include <string.h>

#include "base/json.h"

static const struct {
    const char *name;
    size_t size;
} types[TYPE_COUNT] = {
    {"char", 1},   {"uchar", 1}, {"short", 2},
    {"ushort", 2}, {"int", 4},   {"uint", 4},
    {"long", 8},   {"ulong", 8}, {"size_t", sizeof(size_t)},
    {"half", 2},   {"float", 4}, {"double", 8},
};

const char *type_name(Type type)
{
    return types[type].name;
}

size_t type_size(Type type)
{
    return types[type].size;
}

bool type_is_real(Type type)
{
    return type >= TYPE_HALF;
}

bool type_is_signed(Type type)
{
    return type == TYPE_CHAR || type == TYPE_SHORT || type == TYPE_INT || type == TYPE_LONG;
}

static uint64_t sign_bit(Type type)
{
    return (uint64_t)1 << (8 * type_size(type) - 1);
}

uint64_t load_element(Type type, const void *array, size_t index)
{
    switch (type_size(type)) {
    case 1:
        return ((const uint8_t *)array)[index];
    case 2:
        return ((const uint16_t *)array)[index];
    case 4:
        return ((const uint32_t *)array)[index];
    default:
        return ((const uint64_t *)array)[index];
    }
}

void store_element(Type type, void *array, size_t index, uint64_t bits)
{
    switch (type_size(type)) {
    case 1:
        ((uint8_t *)array)[index] = (uint8_t)bits;
        break;
    case 2:
        ((uint16_t *)array)[index] = (uint16_t)bits;
        break;
    case 4:
        ((uint32_t *)array)[index] = (uint32_t)bits;
        break;
    default:
        ((uint64_t *)array)[index] = bits;
    }
}

uint64_t bits_of_integer(Type type, uint64_t value)
{
    return type_is_real(type) ? bits_of_real(type, (double)(int64_t)value)
                              : value & (2 * sign_bit(type) - 1);
}

static uint64_t bits_of_half(double value)
{
    uint64_t sign = signbit(value) ? 0x8000 : 0;
    if (!(fabs(value) < 65520)) /* the first magnitude that rounds to infinity */
        return sign | (isnan(value) ? 0x7e00 : 0x7c00);
    int exponent = fabs(value) < 0x1p-14 ? -14 : ilogb(value);
    /* The leading one of a normal number carries into the exponent field. */
    return sign | (((uint64_t)(exponent + 14) << 10) +
                   (uint64_t)nearbyint(ldexp(fabs(value), 10 - exponent)));
}

uint64_t bits_of_real(Type type, double value)
{
    if (type == TYPE_HALF)
        return bits_of_half(value);
    union {
        float real;
        uint32_t bits;
    } narrow = {(float)value};
    union {
        double real;
        uint64_t bits;
    } wide = {value};
    return type == TYPE_FLOAT ? narrow.bits : wide.bits;
}

double real_of_bits(Type type, uint64_t bits)
{
    if (type == TYPE_HALF) {
        int exponent = (int)(bits >> 10 & 31), fraction = (int)(bits & 1023);
        double magnitude = exponent == 31 ? (fraction ? NAN : INFINITY)
                           : exponent     ? ldexp(1024 + fraction, exponent - 25)
                                          : ldexp(fraction, -24);
        return bits & 0x8000 ? -magnitude : magnitude;
    }
    union {
        uint32_t bits;
        float real;
    } narrow = {(uint32_t)bits};
    union {
        uint64_t bits;
        double real;
    } wide = {bits};
    return type == TYPE_FLOAT ? narrow.real : wide.real;
}

static int64_t signed_value(Type type, uint64_t bits)
{
    return (int64_t)((bits ^ sign_bit(type)) - sign_bit(type));
}

Label element_label(Type type, uint64_t bits)
{
    if (type_is_real(type)) {
        double real = real_of_bits(type, bits);
        return isnan(real) ? label("nan") : label("%.*g", type == TYPE_DOUBLE ? 17 : 9, real);
    }
    if (type_is_signed(type))
        return label("%" PRId64, signed_value(type, bits));
    return bits > INT32_MAX ? label("%" PRIu64 " (0x%" PRIx64 ")", bits, bits)
                            : label("%" PRIu64, bits);
}

json_t *element_json(Type type, uint64_t bits)
{
    if (type == TYPE_FLOAT || type == TYPE_DOUBLE)
        return json_string(element_label(type, bits).text);
    return type_is_signed(type) ? json_integer(signed_value(type, bits)) : json_count(bits);
}
