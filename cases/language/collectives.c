#include <math.h>

#include "types.h"

#define FEATURE "__opencl_c_work_group_collective_functions"

/* In the order of the kernel's rows. */
static const char *const functions[] = {
    "work_group_reduce_add",
    "work_group_reduce_min",
    "work_group_reduce_max",
    "work_group_scan_inclusive_add",
    "work_group_scan_inclusive_min",
    "work_group_scan_inclusive_max",
    "work_group_scan_exclusive_add",
    "work_group_scan_exclusive_min",
    "work_group_scan_exclusive_max",
    "work_group_broadcast",
    "work_group_all",
    "work_group_any",
};
enum { REDUCE = 0, INCLUSIVE = 3, EXCLUSIVE = 6, BROADCAST = 9, ALL, ANY };
enum { ADD, MINIMUM, MAXIMUM };

/* Each group of a launch has operands of another kind. */
enum { MIXED, NEGATIVE, POSITIVE, WITH_EXTREMES, ALL_GREATEST, ALL_LEAST, GROUPS };

typedef struct {
    Program *program;
    Type type;
    Range group;
    size_t missing;      /* from the last group */
    size_t first, count; /* of the functions */
} Job;

static uint64_t identity_of(size_t operation, Type type)
{
    if (operation == ADD)
        return 0;
    if (type_is_real(type))
        return bits_of_real(type, operation == MINIMUM ? INFINITY : -INFINITY);
    return operation == MINIMUM ? greatest_of(type) : least_of(type);
}

/* Small, so that a sum is exact in any order, even in a half. A long has it in both halves. */
static uint64_t term_of(Type type, size_t group, size_t item)
{
    uint64_t size = 1 + (item * 5 + group + 3) % 7;
    bool is_negative = group == NEGATIVE || (group != POSITIVE && item % 3 == 1);
    return bits_of_integer(type, (is_negative ? -size : size) * (is_long(type) ? 0x100000001 : 1));
}

static uint64_t extreme_of(Type type, size_t group, size_t item)
{
    if (group == ALL_GREATEST || (group == WITH_EXTREMES && item % 9 == 2))
        return identity_of(MINIMUM, type);
    if (group == ALL_LEAST || (group == WITH_EXTREMES && item % 9 == 5))
        return identity_of(MAXIMUM, type);
    /* They grow, so that a scan keeps changing. */
    uint64_t size = 1 + item * 3 + item * 7 % 11;
    bool is_negative = group == NEGATIVE || (group != POSITIVE && item % 2);
    return bits_of_integer(type, (is_negative ? -size : size) * (is_long(type) ? 0x100000001 : 1));
}

/* True ones that share no bit, cancel out, or have nothing in their lowest byte. */
static uint32_t predicate_of(size_t group, size_t item, size_t items)
{
    const uint32_t by_group[GROUPS] = {
        0,
        1U << item % 32,
        item + 1 == items ? 256 : 0,
        item + 1 != items,
        item % 2 ? 1 : UINT32_MAX,
        item ? 0 : 1U << 31,
    };
    return by_group[group];
}

static uint64_t result_of(const Job *job, size_t function, size_t group, size_t item, size_t items)
{
    Type type = job->type;
    if (function == BROADCAST) {
        size_t height = range_side(job->group, 1), depth = range_side(job->group, 2);
        size_t width = items / height / depth;
        return term_of(type, group, width - 1 + width * (height / 2 + height * (depth - 1)));
    }
    if (function >= ALL) {
        size_t votes = 0;
        for (size_t i = 0; i < items; i++)
            votes += predicate_of(group, i, items) != 0;
        return bits_of_integer(type, function == ALL ? votes == items : votes > 0);
    }
    size_t operation = function % 3;
    size_t end = function < INCLUSIVE ? items : function < EXCLUSIVE ? item + 1 : item;
    uint64_t result = identity_of(operation, type);
    for (size_t i = 0; i < end; i++) {
        uint64_t x = extreme_of(type, group, i);
        if (operation == ADD)
            result = sum_of(type, result, term_of(type, group, i));
        else if (operation == MINIMUM ? is_below(type, x, result) : is_below(type, result, x))
            result = x;
    }
    return result;
}

static void check_functions(Test *t, const void *argument)
{
    const Job *job = argument;
    Type type = job->type;
    size_t room = range_volume(job->group), row = GROUPS * room;
    require_arithmetic(t, type, CL_FP_INF_NAN);
    Kernel *kernel = kernel_of(t, job->program, "language_collectives");
    require(t, group_fits(t, kernel, job->group), "The device has no such groups.");
    require(t, !job->missing || kernel->limits.is_non_uniform, "The device's groups are uniform.");

    Data terms = blank(t, type, row), extremes = blank(t, type, row);
    Data predicates = blank(t, TYPE_INT, row);
    for (size_t i = 0; i < row - job->missing; i++) {
        size_t group = i / room, items = group == GROUPS - 1 ? room - job->missing : room;
        put_element(terms, i, term_of(type, group, i % room));
        put_element(extremes, i, extreme_of(type, group, i % room));
        put_element(predicates, i, predicate_of(group, i % room, items));
    }
    Buffer *out = set_output(t, kernel, 0, type, COUNT_OF(functions) * row);
    set_buffer(t, kernel, 1, buffer(t, terms));
    set_buffer(t, kernel, 2, buffer(t, extremes));
    set_buffer(t, kernel, 3, buffer(t, predicates));
    set_value(t, kernel, 4, UINTS((uint32_t)room));
    Range global = job->group;
    global.size[0] = global.size[0] * GROUPS - job->missing;
    launch(t, kernel, (Geometry){.global = global, .local = job->group});

    for (size_t function = job->first; function < job->first + job->count; function++) {
        Data expected = blank(t, type, row - job->missing);
        for (size_t i = 0; i < expected.count; i++) {
            size_t group = i / room, items = group == GROUPS - 1 ? room - job->missing : room;
            put_element(expected, i, result_of(job, function, group, i % room, items));
        }
        expect_data_at(t, functions[function], out, function * row, expected);
    }
}

static Program *build_for(Test *t, const char *version, Type type, unsigned dimensions)
{
    Label options = label("%s -D TYPE=%s -D DIMENSIONS=%u", version, type_name(type), dimensions);
    Program *program = build_program(t, "language_collectives", options.text);
    program->keeps_state = false; /* it has no variables */
    return program;
}

/* Half comes last, where a compiler that fails on it hides no other type. */
static void by_type(Test *t)
{
    static const Type types[] = {TYPE_INT,   TYPE_UINT,   TYPE_LONG, TYPE_ULONG,
                                 TYPE_FLOAT, TYPE_DOUBLE, TYPE_HALF};
    const char *version = require_feature(t, FEATURE);
    for (const Type *type = types; type < types + COUNT_OF(types); type++) {
        Program *program = has_type(t, *type) ? build_for(t, version, *type, 1) : NULL;
        for (size_t i = 0; i < (*type == TYPE_INT ? COUNT_OF(functions) : ALL); i++)
            run_part(t, label("%s of %s", functions[i], type_name(*type)).text, check_functions,
                     &(Job){program, *type, RANGE(19), 0, i, 1});
    }
}

static void check_shape(Test *t, Program *program, Range group, size_t missing)
{
    static const struct {
        const char *name;
        size_t first, count;
    } families[] = {
        {"Reductions", REDUCE, 3},         {"Inclusive scans", INCLUSIVE, 3},
        {"Exclusive scans", EXCLUSIVE, 3}, {"A broadcast", BROADCAST, 1},
        {"work_group_all", ALL, 1},        {"work_group_any", ANY, 1},
    };
    for (size_t i = 0; i < COUNT_OF(families); i++)
        run_part(t,
                 label("%s in groups of %s%s", families[i].name, range_label(group).text,
                       missing ? ", the last one short" : "")
                     .text,
                 check_functions,
                 &(Job){program, TYPE_INT, group, missing, families[i].first, families[i].count});
}

static void by_shape(Test *t)
{
    static const unsigned sides[] = {1, 3, 33, 64, 2, 7, 16, 100, 255};
    const char *version = require_feature(t, FEATURE);
    Program *program = build_for(t, version, TYPE_INT, 1);
    for (size_t i = 0; i < (is_thorough(t) ? COUNT_OF(sides) : 4); i++)
        check_shape(t, program, RANGE(sides[i]), 0);
    check_shape(t, program, RANGE(33), 26);

    program = build_for(t, version, TYPE_INT, 2);
    check_shape(t, program, RANGE(5, 3), 0);
    if (is_thorough(t))
        check_shape(t, program, RANGE(1, 7), 0);
    check_shape(t, build_for(t, version, TYPE_INT, 3), RANGE(3, 4, 2), 0);
}

static const Case cases[] = {
    {"language/collectives-by-type",
     .asks = "Is each work-group function right for every type, with negatives and extremes?",
     .story = "A wrong identity or a lost sign shows only with some types and operands.",
     .source = "The OpenCL C specification", .rule = RULE_C_COLLECTIVE, .run = by_type},
    {"language/collectives-by-shape",
     .asks = "Are work-group functions right in groups of odd sizes and of several dimensions?",
     .story = "Reductions and scans are often tested only on groups whose size is a power of two.",
     .source = "The OpenCL C specification", .rule = RULE_C_COLLECTIVE, .run = by_shape},
};
