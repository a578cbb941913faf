/* OpenCL's scalar types on the host. An element is handled as its bits, in a uint64_t. */
#pragma once

#include <jansson.h>

#include "base/text.h"

typedef enum {
    TYPE_CHAR,
    TYPE_UCHAR,
    TYPE_SHORT,
    TYPE_USHORT,
    TYPE_INT,
    TYPE_UINT,
    TYPE_LONG,
    TYPE_ULONG,
    TYPE_SIZE, /* the host's size_t, for queries */
    TYPE_HALF,
    TYPE_FLOAT,
    TYPE_DOUBLE,
    TYPE_COUNT
} Type;

const char *type_name(Type type);
size_t type_size(Type type);
bool type_is_real(Type type);
bool type_is_signed(Type type);

uint64_t load_element(Type type, const void *array, size_t index);
void store_element(Type type, void *array, size_t index, uint64_t bits);
uint64_t bits_of_integer(Type type, uint64_t value);
uint64_t bits_of_real(Type type, double value);
double real_of_bits(Type type, uint64_t bits);
/* Integers as numbers, half as its bits, float and double as text that keeps every digit. */
json_t *element_json(Type type, uint64_t bits);
Label element_label(Type type, uint64_t bits);

/* A value passes when it is within any one of the bounds. Only `ulps` applies to integers. */
typedef struct {
    double absolute;
    uint64_t ulps;          /* steps from the expected element to the actual one */
    double relative;        /* a fraction of the expected value */
    double ulps_from_exact; /* in place of `ulps`: the error from the unrounded value */
    bool has_signed_zeros;  /* -0 and +0 differ */
    bool is_exact;          /* the bits must be the same, even those of a NaN */
} Tolerance;

/* Any NaN matches any NaN and the two zeros match each other, unless the tolerance says otherwise.
 * An expected infinity is matched by itself alone. */
bool elements_match(Type type, uint64_t expected, uint64_t actual, Tolerance tolerance);
