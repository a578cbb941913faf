/* cl_ext_float_atomics. */
#include "atomics.h"

#ifndef CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT /* older headers lack them */
#define CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT 0x4231
#define CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT 0x4232
#define CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT 0x4233
#endif

/* For global memory. The bits for local memory are 16 higher. */
enum { CAN_LOAD_AND_STORE = 1, CAN_ADD = 2, CAN_COMPARE = 4 };

static const Operation sums[] = {
    {"atomic_fetch_add", ADD, FETCH("add")},
    {"atomic_fetch_sub", SUBTRACT, FETCH("sub")},
    {"atomic_exchange", EXCHANGE, EXCHANGE_EXPLICITLY},
    {"atomic_store", EXCHANGE, STORE_EXPLICITLY},
};

static const Operation extremes[] = {
    {"atomic_fetch_min", MINIMUM, FETCH("min")},
    {"atomic_fetch_max", MAXIMUM, FETCH("max")},
};

#define ABILITIES(query) \
    answer_value( \
        answer_to(t, OPENCL("clGetDeviceInfo", with_text("query", #query), \
                            with_number("query_value", query), with_room(TYPE_ULONG, 1))), \
        0)

static Number is_offered(Test *t, const Row *row)
{
    Change change = ((const Operation *)row->subject)->change;
    uint64_t ability = change == EXCHANGE   ? CAN_LOAD_AND_STORE
                       : change <= SUBTRACT ? CAN_ADD
                                            : CAN_COMPARE;
    Number abilities =
        row->type == TYPE_FLOAT    ? ABILITIES(CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT)
        : row->type == TYPE_DOUBLE ? ABILITIES(CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT)
                                   : ABILITIES(CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT);
    return with_operand(t, abilities, "&", row->variant == IN_LOCAL ? ability << 16 : ability);
}

static void check_offered(Test *t, const Row *row, bool has_nans)
{
    require_that(t, is_offered(t, row), "The device does not offer this operation.");
    require_arithmetic(t, row->type, CL_FP_INF_NAN);
    check_cells(t, row, has_nans);
}

static void with_numbers(Test *t, const void *row)
{
    check_offered(t, row, false);
}

static void with_nans(Test *t, const void *row)
{
    check_offered(t, row, true);
}

/* One program for each type, so that a function which is missing for one hides no other. */
static Rows *rows_of(Test *t, Type type, const Operation *operations, size_t count)
{
    Rows *rows = new_rows(t);
    for (const Operation *each = operations; each < operations + count; each++)
        for (unsigned space = IN_GLOBAL; space <= IN_LOCAL; space++) {
            Row row = {label("%s of a %s %s", each->name, space == IN_LOCAL ? "local" : "global",
                             type_name(type)),
                       type,
                       {LONG_ATOMICS},
                       .subject = each,
                       .variant = space};
            if (type != TYPE_DOUBLE)
                row.needs[0] = row.needs[1] = NULL;
            if (can_run(t, &row) && is_offered(t, &row).value)
                add_operation(t, rows, row, "atomic_", each->statement);
        }
    return rows;
}

static void check_types(Test *t, const Operation *operations, size_t count, bool may_hang)
{
    static const Type types[] = {TYPE_FLOAT, TYPE_DOUBLE, TYPE_HALF};
    require_extension(t, "cl_ext_float_atomics");
    Label options = cell_options(require_feature(t, NULL));
    size_t offered = 0;
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        Rows *rows = rows_of(t, types[i], operations, count);
        if (!rows->count)
            continue;
        offered += rows->count;
        rows->ends_at_hang = may_hang;
        run_rows(t, rows, "language_atomics", options.text, with_numbers);
        for (const Row *row = rows->list; row < rows->list + rows->count; row++)
            if (operations == extremes)
                run_part(t, label("%s, with NaN", row->name.text).text, with_nans, row);
    }
    require(t, offered, "The device offers none of these operations.");
}

static void sums_and_exchanges(Test *t)
{
    check_types(t, sums, COUNT_OF(sums), false);
}

static void minimum_and_maximum(Test *t)
{
    check_types(t, extremes, COUNT_OF(extremes), !is_thorough(t));
}

static const Case cases[] = {
    {"language/float-atomic-add",
     .asks = "Do the floating-point atomics on offer add, subtract and exchange rightly?",
     .story = "Gradients and splats are summed this way where a device offers it.",
     .source = "The OpenCL C specification", .rule = RULE_C_ATOMIC_FLOAT,
     .run = sums_and_exchanges},
    {"language/float-atomic-min-max",
     .asks =
         "Do floating-point atomic minimum and maximum order all numbers, and prefer them to NaN?",
     .story = "A minimum that is written as a plain comparison lets a NaN win, or never settles.",
     .source = "Khronos CTS, 2026: https://github.com/KhronosGroup/OpenCL-CTS/pull/2700",
     .rule = RULE_C_ATOMIC_FLOAT, .tags = MAY_STALL, .run = minimum_and_maximum},
};
