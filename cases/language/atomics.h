/* Rows for cases/kernels/language_atomics.cl, and what each operation must leave and return. */
#pragma once

#include <math.h>

#include "rows.h"

enum { OWN_CELLS = 16, ITEMS = 31, CELL_BYTES = 8 * (OWN_CELLS + 1) };
enum { IN_GLOBAL = 1, IN_LOCAL = 2, IN_BOTH = IN_GLOBAL | IN_LOCAL };
/* What a compare-exchange stores. */
enum { DESIRED = 7 };

typedef enum {
    /* Their order makes no difference, so the items that share a cell bring different operands. */
    ADD,
    SUBTRACT,
    AND,
    OR,
    XOR,
    MINIMUM,
    MAXIMUM,
    /* With these they all bring the same. */
    INCREMENT,
    DECREMENT,
    EXCHANGE,
    COMPARE_EXCHANGE,
    COMPARE_EXCHANGE_TRUTH, /* `old` is whether it succeeded */
    LOAD,
} Change;

typedef struct {
    const char *name;
    Change change;
    const char *statement;
} Operation;

static inline uint64_t changed(Change change, Type type, uint64_t old, uint64_t x)
{
    bool is_real = type_is_real(type);
    if ((change == MINIMUM || change == MAXIMUM) && is_real && isnan(real_of_bits(type, old)))
        return x;
    switch (change) {
    case ADD:
        return sum_of(type, old, x);
    case SUBTRACT:
        return sum_of(type, old, is_real ? bits_of_real(type, -real_of_bits(type, x)) : -x);
    case AND:
        return old & x;
    case OR:
        return old | x;
    case XOR:
        return old ^ x;
    case MINIMUM:
        return is_below(type, x, old) ? x : old;
    case MAXIMUM:
        return is_below(type, old, x) ? x : old;
    case INCREMENT:
        return sum_of(type, old, 1);
    case DECREMENT:
        return sum_of(type, old, UINT64_MAX);
    case EXCHANGE:
        return x;
    case LOAD:
        return old;
    default:
        return old == x ? bits_of_integer(type, DESIRED) : old;
    }
}

/* Pair `index` of a cell and an operand: element 0 or 1. They cross the sign, wrap around, and
 * differ in the upper half alone. */
static inline uint64_t awkward_integer(Type type, size_t index, size_t side)
{
    const uint64_t top = (uint64_t)1 << (8 * type_size(type) - 1), all = UINT64_MAX;
    const uint64_t middle = (uint64_t)1 << (4 * type_size(type));
    const uint64_t pairs[OWN_CELLS][2] = {
        {5, 3},          {3, 5},      {5, 5},          {0, 0},
        {0, all},        {all, 1},    {all, all},      {all - 8, all - 2},
        {top - 1, 1},    {top, 1},    {top, top - 1},  {top - 1, top},
        {middle - 1, 1}, {middle, 1}, {middle + 5, 5}, {all / 3, all / 5},
    };
    return bits_of_integer(type, pairs[index][side]);
}

/* Every sum is exact, even in a half. The bits of negative numbers sort the other way round. */
static inline uint64_t awkward_real(Type type, size_t index, size_t side, bool has_nans)
{
    const double pairs[OWN_CELLS][2] = {
        {9, 2.5},   {2.5, 9},  {2.5, 2.5},    {-9, -2.5},     {-2.5, -9}, {-3, 0.25},
        {0.25, -3}, {0, -0.0}, {-0.0, 0},     {-0.0, -1},     {1, -0.0},  {1024, 1},
        {0, 0.125}, {-3, -3},  {INFINITY, 3}, {3, -INFINITY},
    };
    bool is_nan = has_nans && (index % 3 == side || index % 3 == 2);
    return bits_of_real(type, is_nan ? NAN : pairs[index][side]);
}

static inline void check_cells(Test *t, const Row *row, bool has_nans)
{
    Type type = row->type;
    Change change = ((const Operation *)row->subject)->change;
    size_t room = CELL_BYTES / type_size(type);
    Data before = blank(t, type, room), after = blank(t, type, room);
    Data operands = blank(t, type, ITEMS), olds = blank(t, type, OWN_CELLS);
    for (size_t i = 0; i < OWN_CELLS; i++) {
        uint64_t pair[2];
        for (size_t side = 0; side < 2; side++)
            pair[side] = type_is_real(type) ? awkward_real(type, i, side, has_nans)
                                            : awkward_integer(type, i, side);
        put_element(before, i, pair[0]);
        put_element(operands, i, pair[1]);
        put_element(after, i, changed(change, type, pair[0], pair[1]));
        put_element(olds, i,
                    change == COMPARE_EXCHANGE_TRUTH ? bits_of_integer(type, pair[0] == pair[1])
                                                     : pair[0]);
    }
    uint64_t shared = bits_of_integer(type, 3);
    put_element(before, OWN_CELLS, shared);
    for (size_t i = OWN_CELLS; i < ITEMS; i++) {
        uint64_t x = bits_of_integer(type, change <= MAXIMUM ? (uint64_t)i * 14 % 46 - 21 : 3);
        put_element(operands, i, x);
        shared = changed(change, type, shared, x);
    }
    put_element(after, OWN_CELLS, shared);

    Kernel *kernel = kernel_for(t, row);
    require(t, group_fits(t, kernel, RANGE(ITEMS)), "The device has no groups of %d.", ITEMS);
    Buffer *memory = buffer(t, before), *image = buffer(t, before);
    set_buffer(t, kernel, 1, memory);
    set_buffer(t, kernel, 2, image);
    set_buffer(t, kernel, 3, buffer(t, operands));
    Buffer *returned = set_output(t, kernel, 4, type, (size_t)2 * ITEMS);
    launch(t, kernel, (Geometry){.global = RANGE(ITEMS), .local = RANGE(ITEMS)});
    if (row->variant & IN_GLOBAL) {
        expect_data(t, "Global memory", memory, after);
        expect_data(t, "What was returned from global memory", returned, olds);
    }
    if (row->variant & IN_LOCAL) {
        expect_data(t, "Local memory", image, after);
        expect_data_at(t, "What was returned from local memory", returned, ITEMS, olds);
    }
}

static inline void check_operation(Test *t, const void *row)
{
    check_cells(t, row, false);
}

/* The row's subject is an Operation, and its variant says in which memory. `prefix` makes the
 * cell's type of the value's. */
static inline void add_operation(Test *t, Rows *rows, Row row, const char *prefix,
                                 const char *statement)
{
    const char *type = type_name(row.type);
    const char *arguments = keep(t, format("(%s, %s%s, %s)", type, prefix, type, statement));
    bool is_global = row.variant & IN_GLOBAL, is_local = row.variant & IN_LOCAL;
    add_row(t, rows, row, "%s%s%s%s%s", is_global ? "IN_GLOBAL" : "", is_global ? arguments : "",
            is_global && is_local ? "\n        " : "", is_local ? "IN_LOCAL" : "",
            is_local ? arguments : "");
}

static inline Label cell_options(const char *more)
{
    return label("-D OWN_CELLS=%d -D BYTES=%d%s%s", OWN_CELLS, CELL_BYTES, *more ? " " : "", more);
}

/* Every device of OpenCL C 2.0 or later has this order and this scope. */
#define RELAXED "memory_order_relaxed, memory_scope_work_group"
#define FETCH(key) "old = atomic_fetch_" key "_explicit(p, x, " RELAXED ")"
#define EXCHANGE_EXPLICITLY "old = atomic_exchange_explicit(p, x, " RELAXED ")"
#define LOAD_EXPLICITLY "old = atomic_load_explicit(p, " RELAXED ")"
#define STORE_EXPLICITLY LOAD_EXPLICITLY "; atomic_store_explicit(p, x, " RELAXED ")"
#define LONG_ATOMICS "cl_khr_int64_base_atomics", "cl_khr_int64_extended_atomics"
