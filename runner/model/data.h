/* Buffer contents, described instead of listed, so that a step stays small and a reproducer can
 * be written from it. */
#pragma once

#include "model/element.h"

typedef enum { DATA_FILL, DATA_SEQUENCE, DATA_RANDOM, DATA_VALUES } DataKind;

typedef struct {
    DataKind kind;
    Type type;
    size_t count;
    uint64_t fill;                       /* bits */
    uint64_t start, step, every, period; /* start + step * (i / every % period) */
    uint64_t seed, range;
    const void *values; /* repeated until `count` is reached */
    size_t value_count;
    /* For comparisons only. */
    Tolerance tolerance;
    bool is_padded; /* every fourth element is the padding of a 3-vector */
    /* Which bytes of a struct are padding, repeated every `struct_size` bytes. May be NULL. */
    const bool *is_struct_padding;
    size_t struct_size;
    /* For each of `values`, the exact value minus the one listed, in ulps. NULL stands for 0. */
    const double *residuals;
} Data;

Data fill(Type type, size_t count, uint64_t value);
/* What outputs hold before a kernel runs: every byte is 0xCD. */
Data sentinel(Type type, size_t count);
Data sequence(Type type, size_t count, uint64_t start, uint64_t step);
/* Counts up from `start`, one step each `every` elements, and starts again after `period` steps. */
Data cycle(Type type, size_t count, uint64_t start, uint64_t every, uint64_t period);
/* Whole numbers below `range`. */
Data random_data(Type type, size_t count, uint64_t seed, uint64_t range);
Data values(Type type, size_t count, const void *array);

#define VALUES(type, c_type, ...) \
    values(type, sizeof((c_type[]){__VA_ARGS__}) / sizeof(c_type), (c_type[]){__VA_ARGS__})
#define UINTS(...) VALUES(TYPE_UINT, uint32_t, __VA_ARGS__)
#define INTS(...) VALUES(TYPE_INT, int32_t, __VA_ARGS__)

uint64_t data_element(const Data *data, size_t index);
size_t data_bytes(const Data *data);
/* The contents in a new block. */
void *data_contents(const Data *data);
