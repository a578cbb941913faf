#include "program_states.h"

/* The parameters of error_subject. */
enum { GLOBAL, SCALAR, LOCAL, UNUSED, NOTHING, MOST_DIMENSIONS = 16 };

static Object *set_all_but(Test *t, Kernel *kernel, unsigned unset)
{
    if (unset != GLOBAL)
        set_buffer(t, kernel, GLOBAL, small_buffer(t));
    if (unset != SCALAR)
        set_value(t, kernel, SCALAR, UINTS(0));
    if (unset != LOCAL)
        set_local(t, kernel, LOCAL, 4);
    if (unset != UNUSED)
        set_value(t, kernel, UNUSED, UINTS(0));
    return kernel->object;
}

static Object *kernel_without(Test *t, unsigned unset)
{
    return set_all_but(t, kernel_of(t, shared_program(t), SUBJECT_KERNEL), unset);
}

static Object *buffer_unset(Test *t)
{
    return kernel_without(t, GLOBAL);
}

static Object *scalar_unset(Test *t)
{
    return kernel_without(t, SCALAR);
}

static Object *local_unset(Test *t)
{
    return kernel_without(t, LOCAL);
}

static Object *unused_unset(Test *t)
{
    return kernel_without(t, UNUSED);
}

static Object *last_refused(Test *t)
{
    Object *kernel = unused_unset(t);
    expect_of_next_call(
        t, (Expectation){.allowed = CODES(CL_INVALID_ARG_SIZE), .tolerated = CODES(CL_SUCCESS)});
    call(t, OPENCL("clSetKernelArg", with_object("kernel", kernel), with_number("index", UNUSED),
                   with_data("value", UINTS(0, 0))));
    require(t, t->last_code != CL_SUCCESS, "The driver takes a value of the wrong size.");
    return kernel;
}

/* A driver may refuse the pointer as soon as it is set. */
static Object *given_system_pointer(Test *t)
{
    Number svm = device_number(t, CL_DEVICE_SVM_CAPABILITIES, TYPE_ULONG);
    require_that(t, svm, "The device has no SVM.");
    require_lack(t, with_operand(t, svm, "&", CL_DEVICE_SVM_FINE_GRAIN_SYSTEM), "system SVM");
    Object *kernel = buffer_unset(t), *memory = some_memory(t);
    expect_of_next_call(
        t, (Expectation){.allowed = CODES(CL_SUCCESS, CL_INVALID_ARG_VALUE, CL_INVALID_OPERATION)});
    call(t, OPENCL("clSetKernelArgSVMPointer", with_object("kernel", kernel),
                   with_number("index", GLOBAL), with_object("pointer", memory)));
    if (t->last_code != CL_SUCCESS)
        leave(t);
    return kernel;
}

/* clang-format off */
#define LAUNCH_ROWS \
    {"The kernel is NULL", {NONE("kernel")}, {CL_INVALID_KERNEL}}, \
    {"The queue is of another context", {OBJECT("queue", foreign_queue)}, {CL_INVALID_CONTEXT}, \
     .tolerated = {CL_INVALID_PROGRAM_EXECUTABLE}}, \
    {"The queue is on the device", {OBJECT("queue", default_device_queue)}, \
     {CL_INVALID_COMMAND_QUEUE}}, \
    {"A buffer is not set", {OBJECT("kernel", buffer_unset)}, {CL_INVALID_KERNEL_ARGS}}, \
    {"A number is not set", {OBJECT("kernel", scalar_unset)}, {CL_INVALID_KERNEL_ARGS}}, \
    {"A local pointer is not set", {OBJECT("kernel", local_unset)}, {CL_INVALID_KERNEL_ARGS}}, \
    {"An unused parameter is not set", {OBJECT("kernel", unused_unset)}, {CL_INVALID_KERNEL_ARGS}}, \
    {"An argument is a system pointer, and the device has no system SVM", \
     {OBJECT("kernel", given_system_pointer)}, {CL_INVALID_OPERATION}, \
     .tolerated = {CL_INVALID_KERNEL_ARGS}, .since = 200}, \
    WAIT_LIST_ROWS

#define LAUNCH_LEFT_OUT \
    {"The program has no executable for the queue's device", "It needs two different devices."}, \
    {"A sub-buffer, an image's size or its format does not suit the queue's device", \
     "With one device, its creation is already refused."}, \
    {"The group does not suit the required number of sub-groups", "OpenCL C cannot require one."}, \
    {"An argument's memory cannot be allocated", "No program can bring that about safely."}, \
    {"An argument is SVM, and the device has none", "With one device, it cannot be set."}
/* clang-format on */

static Call valid_range(Test *t)
{
    return kept_call(t, OPENCL("clEnqueueNDRangeKernel",
                               with_object("kernel", kernel_without(t, NOTHING)),
                               with_sizes("global", RANGE(1)), with_sizes("local", RANGE(1))));
}

static void add_one_dimension_too_many(Test *t, Call *request)
{
    Number most = device_number(t, CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, TYPE_UINT);
    require_that(t, with_operand(t, most, "<", MOST_DIMENSIONS), "The device has many dimensions.");
    change_argument(t, request, with_data("global", fill(TYPE_SIZE, MOST_DIMENSIONS, 1)));
    change_argument(t, request, with_worked_out(t, "global_length", with_operand(t, most, "+", 1)));
}

static const ErrorRow range_rows[] = {
    LAUNCH_ROWS,
    {"The only value for a parameter was refused",
     {OBJECT("kernel", last_refused)},
     {CL_INVALID_KERNEL_ARGS}},
    {"There are no dimensions", {NUMBER("global_length", 0)}, {CL_INVALID_WORK_DIMENSION}},
    {"There is one dimension too many",
     {NONE("local")},
     {CL_INVALID_WORK_DIMENSION},
     .prepare = add_one_dimension_too_many},
    {"The global size is NULL",
     {NONE("global"), NONE("local"), NUMBER("global_length", 1)},
     {CL_INVALID_GLOBAL_WORK_SIZE},
     .until = 200},
    {"There is an offset", {SIZES("offset", 1, 0, 0)}, {CL_INVALID_GLOBAL_OFFSET}, .until = 100},
};

static const LeftOut range_left_out[] = {
    LAUNCH_LEFT_OUT,
    {"A global size is 0", "Covered by work-group/global-size-zero."},
    {"A global size exceeds the device's size_t", "Covered by large-range/beyond-address-bits."},
    {"An offset plus its size overflows", "Covered by large-range/offset-overflows."},
    {"The group is not the required one", "Covered by work-group/required-size-mismatch."},
    {"The group is above the kernel's limit", "Covered by work-group/above-kernel-limit."},
    {"The group does not divide the range", "Covered by work-group/indivisible."},
    {"The group is empty", "Covered by work-group/local-size-zero."},
    {"A side of the group is above its limit", "Covered by work-group/dimension-above-limit."},
};

static Call valid_task(Test *t)
{
    return kept_call(t, OPENCL("clEnqueueTask", with_object("kernel", kernel_without(t, NOTHING))));
}

static Object *requiring_two_items(Test *t)
{
    require(t, group_fits(t, kernel_of(t, shared_program(t), SUBJECT_KERNEL), RANGE(2)),
            "The device has no groups of 2.");
    return set_all_but(t, build_for_group(t, SUBJECT_FILE, RANGE(2), ""), NOTHING);
}

static const ErrorRow task_rows[] = {
    LAUNCH_ROWS,
    {"The kernel requires a group of two",
     {OBJECT("kernel", requiring_two_items)},
     {CL_INVALID_WORK_GROUP_SIZE}},
};

static const LeftOut task_left_out[] = {LAUNCH_LEFT_OUT};

static const Case cases[] = {
    ERROR_CASE(clEnqueueNDRangeKernel, range_rows, SUBJECT(valid_range, SUBJECT_FILE),
               LEAVING_OUT(range_left_out)),
    ERROR_CASE(clEnqueueTask, task_rows, SUBJECT(valid_task, SUBJECT_FILE),
               LEAVING_OUT(task_left_out)),
};
