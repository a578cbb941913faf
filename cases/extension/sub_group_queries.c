/* clGetKernelSubGroupInfo, and the same under its name in cl_khr_subgroups. */
#include "harness/errors.h"
#include "sub_groups.h"

typedef struct Setting Setting;

typedef struct {
    const char *name;
    cl_uint value;
    void (*check)(Test *t, const Setting *setting, Kernel *kernel);
} Query;

struct Setting {
    const char *function;
    const Query *query;
    unsigned required;
};

static const char core_name[] = "clGetKernelSubGroupInfo";
static const char extension_name[] = "clGetKernelSubGroupInfoKHR";

static void require_function(Test *t, const char *function)
{
    if (equal(function, core_name))
        require_version(t, 210);
    else
        require_extension(t, has_extension(t, "cl_khr_subgroups") ? "cl_khr_subgroups"
                                                                  : "cl_intel_subgroups");
}

static Argument with_group(Test *t, Range group)
{
    size_t *sides = scratch(t, sizeof(size_t[MAX_DIMS]));
    for (unsigned d = 0; d < group.dims; d++)
        sides[d] = (size_t)group.size[d];
    return with_data("input", values(TYPE_SIZE, group.dims, sides));
}

static Answer answer_for(Test *t, const Setting *setting, Kernel *kernel, Argument input,
                         size_t count)
{
    Answer answer = answer_to(t, OPENCL(setting->function, with_object("object", kernel->object),
                                        with_text("query", setting->query->name),
                                        with_number("query_value", setting->query->value), input,
                                        with_room(TYPE_SIZE, count)));
    expect_number(t, answer_size(answer), IS_EQUAL_TO, constant(count * sizeof(size_t), ""));
    return answer;
}

static Number plain_answer(Test *t, const Setting *setting, Kernel *kernel)
{
    return answer_value(answer_for(t, setting, kernel, without("input"), 1), 0);
}

static Number seen_by_kernel(Test *t, Kernel *kernel, Range group, bool is_count)
{
    Buffer *spare = launch_lanes(t, kernel, group, 0).spare;
    Answer seen = host_answer(read_after(t, spare, TYPE_UINT, NULL).host_memory, "");
    return called(answer_value(seen, is_count), "what %s gives in a group of %s",
                  is_count ? "get_num_sub_groups()" : "get_max_sub_group_size()",
                  range_label(group).text);
}

static void agrees_with_kernel(Test *t, const Setting *setting, Kernel *kernel)
{
    bool is_count = setting->query->value == CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE;
    /* Those of extension/sub-group-layout, so that a driver may have them compiled already. */
    const Range unbound[] = {RANGE(64), RANGE(37), RANGE(5, 3), RANGE(12, 3, 2)};
    const Range bound[] = {RANGE(32), RANGE(11), RANGE(4, 6)};
    for (size_t i = 0; i < (setting->required ? COUNT_OF(bound) : COUNT_OF(unbound)); i++) {
        Range group = setting->required ? bound[i] : unbound[i];
        Number seen = seen_by_kernel(t, kernel, group, is_count);
        Answer told = answer_for(t, setting, kernel, with_group(t, group), 1);
        expect_number(t, answer_value(told, 0), IS_EQUAL_TO, seen);
    }
}

static void gives_that_count(Test *t, const Setting *setting, Kernel *kernel)
{
    Number limit = answer_value(ask_kernel(t, kernel, CL_KERNEL_WORK_GROUP_SIZE, TYPE_SIZE, 1), 0);
    Answer none = answer_for(t, setting, kernel, with_group(t, RANGE(1 << 24)), 3);
    for (unsigned d = 0; d < 3; d++)
        expect_number(t, answer_value(none, d), IS_EQUAL_TO,
                      constant(0, "as no group is so large"));

    for (unsigned dims = 1; dims <= 3; dims++) {
        unsigned count = dims;
        Answer group = answer_for(t, setting, kernel, with_group(t, RANGE(count)), dims);
        Number side = answer_value(group, 0);
        require_that(t, side, "No group has %u sub-groups.", count);
        expect_number(t, side, IS_AT_MOST, limit);
        for (unsigned d = 1; d < dims; d++)
            expect_number(t, answer_value(group, d), IS_EQUAL_TO, constant(1, ""));
        Answer back = answer_to(t, OPENCL(core_name, with_object("object", kernel->object),
                                          with_query(CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE),
                                          with_object("input", group.object),
                                          with_number("input_bytes", dims * sizeof(size_t)),
                                          with_room(TYPE_SIZE, 1)));
        expect_number(t, answer_value(back, 0), IS_EQUAL_TO,
                      constant(count, "for which the driver chose that group"));
    }
}

static void is_within_limits(Test *t, const Setting *setting, Kernel *kernel)
{
    Number most = plain_answer(t, setting, kernel);
    expect_number(t, most, IS_AT_LEAST,
                  seen_by_kernel(t, kernel, RANGE(setting->required ? 32 : 64), true));
    expect_number(t, most, IS_AT_MOST, device_number(t, CL_DEVICE_MAX_NUM_SUB_GROUPS, TYPE_UINT));
}

static void is_zero(Test *t, const Setting *setting, Kernel *kernel)
{
    expect_number(t, plain_answer(t, setting, kernel), IS_EQUAL_TO,
                  constant(0, "as the source names no count"));
}

static void is_as_required(Test *t, const Setting *setting, Kernel *kernel)
{
    require_extension(t, REQUIRED_SIZE_EXTENSION);
    expect_number(t, plain_answer(t, setting, kernel), IS_EQUAL_TO,
                  constant(setting->required, "as in the source"));
}

/* clang-format off */
#define QUERY(name, check) {#name, name, check}
/* clang-format on */

/* The extension has the first three. */
static const Query queries[] = {
    QUERY(CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, agrees_with_kernel),
    QUERY(CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, agrees_with_kernel),
    QUERY(CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL, is_as_required),
    QUERY(CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, gives_that_count),
    QUERY(CL_KERNEL_MAX_NUM_SUB_GROUPS, is_within_limits),
    QUERY(CL_KERNEL_COMPILE_NUM_SUB_GROUPS, is_zero),
};

static void run_query(Test *t, const void *argument)
{
    const Setting *setting = argument;
    LaneTrial census = {.file = "lanes_census", .required = setting->required};
    Kernel *kernel = setting->required ? kernel_of(t, build_for_trial(t, &census), "try_lanes")
                                       : kernel_of(t, shared_program(t), "try_lanes");
    setting->query->check(t, setting, kernel);
}

static void run_queries(Test *t, const Table *table)
{
    require_sub_groups(t);
    require_function(t, table->function);
    t->shared_program = build_for_trial(t, &(LaneTrial){.file = "lanes_census"});
    t->shared_program->keeps_state = false; /* it has no variables, so its parts stand alone */
    for (const Query *query = queries; query < queries + table->row_count; query++) {
        run_part(t, query->name, run_query, &(Setting){table->function, query, 0});
        run_part(t, label("%s, with a required size", query->name).text, run_query,
                 &(Setting){table->function, query, 8});
    }
}

static Call valid_query(Test *t, const char *function)
{
    require_sub_groups(t);
    require_function(t, function);
    Kernel *kernel = kernel_of(t, shared_program(t), "add_step");
    return kept_call(t, OPENCL(function, with_object("object", kernel->object),
                               with_query(CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE),
                               with_group(t, RANGE(1)), with_room(TYPE_SIZE, 1)));
}

static Call valid_core_query(Test *t)
{
    return valid_query(t, core_name);
}

static Call valid_extension_query(Test *t)
{
    return valid_query(t, extension_name);
}

static void ask_for_local_size(Test *t, Call *request)
{
    require(t, equal(request->name, core_name), "The extension has no such query.");
    change_argument(t, request,
                    with_constant("query_value", CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT));
}

static const ErrorRow error_rows[] = {
    {"The name is unknown", {NUMBER("query_value", 0x7FFF)}, {CL_INVALID_VALUE}},
    {"The room is too small", {NUMBER("room_bytes", 1)}, {CL_INVALID_VALUE}},
    {"The input is NULL",
     {NONE("input"), NUMBER("input_bytes", sizeof(size_t))},
     {CL_INVALID_VALUE},
     .since = 210},
    {"The input's size is 0", {NUMBER("input_bytes", 0)}, {CL_INVALID_VALUE}, .since = 210},
    {"The input's size is no multiple of a size_t",
     {NUMBER("input_bytes", 3)},
     {CL_INVALID_VALUE},
     .since = 210},
    {"The count of sub-groups is NULL",
     {NONE("input"), NUMBER("input_bytes", sizeof(size_t))},
     {CL_INVALID_VALUE},
     .prepare = ask_for_local_size},
};

static const LeftOut errors_left_out[] = {
    {"The kernel is invalid", "A loader finds the driver by it"},
    {"The device is not the kernel's", "It needs a second device"},
    {"The device has no sub-groups", "There is no valid call to start from"},
};

/* clang-format off */
#define QUERY_CASE(function, count) \
    {"info/" #function, \
     .asks = "Does " #function " tell the host what the kernel sees?", \
     .story = "The host was told of one sub-group of 32, where the kernel ran as four of 8.", \
     .source = "PoCL, 2026: https://github.com/pocl/pocl/issues/2181", .rule = RULE_SG_QUERY, \
     .table = &(const Table){#function, OF_QUERIES, run_queries, NULL, queries, count, sizeof(Query)}}
/* clang-format on */

static const Case cases[] = {
    QUERY_CASE(clGetKernelSubGroupInfo, COUNT_OF(queries)),
    QUERY_CASE(clGetKernelSubGroupInfoKHR, 3),
    ERROR_CASE(clGetKernelSubGroupInfo, error_rows, SUBJECT(valid_core_query, "extension_steps"),
               LEAVING_OUT(errors_left_out)),
    ERROR_CASE(clGetKernelSubGroupInfoKHR, error_rows,
               SUBJECT(valid_extension_query, "extension_steps"), LEAVING_OUT(errors_left_out)),
};
