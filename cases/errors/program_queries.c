/* Queries of programs and kernels. */
#include "../info/subjects.h"

static Object *unbuilt_program(Test *t)
{
    return create_program(t, kernel_source(t, SUBJECT_PROGRAM), "");
}

static Object *compiled_program(Test *t)
{
    return compile_object(t, SUBJECT_PROGRAM, "");
}

static const ErrorRow program_rows[] = {
    ANY_QUERY_ROWS(CL_PROGRAM_BUILD_STATUS),
    {"The kernels of an unbuilt program are counted",
     {OBJECT("object", unbuilt_program), ASKING(CL_PROGRAM_NUM_KERNELS)},
     {CL_INVALID_PROGRAM_EXECUTABLE},
     .since = 120},
    {"The kernels of an unbuilt program are named",
     {OBJECT("object", unbuilt_program), ASKING(CL_PROGRAM_KERNEL_NAMES)},
     {CL_INVALID_PROGRAM_EXECUTABLE},
     .since = 120},
    {"The kernels of a program that failed to build are counted",
     {OBJECT("object", failed_program), ASKING(CL_PROGRAM_NUM_KERNELS)},
     {CL_INVALID_PROGRAM_EXECUTABLE},
     .since = 120},
    {"The kernels of a compiled object are named",
     {OBJECT("object", compiled_program), ASKING(CL_PROGRAM_KERNEL_NAMES)},
     {CL_INVALID_PROGRAM_EXECUTABLE},
     .since = 120},
    /* A device without constructors "may unconditionally return CL_FALSE". */
    {"An unbuilt program is asked about constructors",
     {OBJECT("object", unbuilt_program), ASKING(CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT)},
     {CL_INVALID_PROGRAM_EXECUTABLE},
     .since = 220,
     .may_succeed = true},
    {"An unbuilt program is asked about destructors",
     {OBJECT("object", unbuilt_program), ASKING(CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT)},
     {CL_INVALID_PROGRAM_EXECUTABLE},
     .since = 220,
     .may_succeed = true},
};

static Object *another_device(Test *t)
{
    Answer all =
        answer_to(t, OPENCL("clGetDeviceIDs", with_constant("device_type", CL_DEVICE_TYPE_ALL),
                            with_number("entries", 2), with_room(TYPE_SIZE, 2)));
    require_that(t, with_operand(t, answer_size(all), ">=", 2), "The platform has one device.");
    Number is_first = answer_is(t, all, 0, the_device(t));
    assume_number(t, is_first, IS_EQUAL_TO, constant(is_first.value, ""));
    return borrow(t, all.object, (size_t)is_first.value, OBJECT_DEVICE);
}

static const ErrorRow build_rows[] = {
    ANY_QUERY_ROWS(CL_PROGRAM_SOURCE),
    {"The device is NULL", {NONE("device")}, {CL_INVALID_DEVICE}},
    {"The device is not the program's", {OBJECT("device", another_device)}, {CL_INVALID_DEVICE}},
};

static const ErrorRow kernel_rows[] = {ANY_QUERY_ROWS(CL_KERNEL_WORK_GROUP_SIZE)};

static const ErrorRow group_rows[] = {
    ANY_QUERY_ROWS(CL_KERNEL_NUM_ARGS),
    {"The device is not the kernel's", {OBJECT("device", another_device)}, {CL_INVALID_DEVICE}},
};

static const LeftOut group_left_out[] = {
    {"The device is NULL, and the kernel has several", "A run's context has one device."},
    {"CL_KERNEL_GLOBAL_WORK_SIZE of an ordinary kernel",
     "query/global-work-size-ordinary tries it."},
};

static const ErrorRow argument_rows[] = {
    ANY_QUERY_ROWS(CL_KERNEL_FUNCTION_NAME),
    {"The index is the number of arguments", {NUMBER("index", 3)}, {CL_INVALID_ARG_INDEX}},
    {"The index is the largest there is", {NUMBER("index", UINT32_MAX)}, {CL_INVALID_ARG_INDEX}},
};

static const LeftOut argument_left_out[] = {
    {"The information is not available",
     "A driver may keep it without -cl-kernel-arg-info, so no program can bring that about."},
};

static const Case cases[] = {
    ERROR_CASE(clGetProgramInfo, program_rows, OF_THE_PROGRAM(about_a_program), NOTHING_LEFT_OUT),
    ERROR_CASE(clGetProgramBuildInfo, build_rows, OF_THE_PROGRAM(about_a_build), NOTHING_LEFT_OUT),
    ERROR_CASE(clGetKernelInfo, kernel_rows, OF_THE_PROGRAM(about_a_kernel), NOTHING_LEFT_OUT),
    ERROR_CASE(clGetKernelWorkGroupInfo, group_rows, OF_THE_PROGRAM(about_a_kernel_on_the_device),
               LEAVING_OUT(group_left_out)),
    ERROR_CASE(clGetKernelArgInfo, argument_rows, WITH_ARGUMENT_INFO(about_an_argument),
               LEAVING_OUT(argument_left_out)),
};
