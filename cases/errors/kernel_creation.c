#include "program_states.h"

enum { MOST_KERNELS = 8 };

static Call valid_kernel(Test *t)
{
    return kept_call(t, OPENCL("clCreateKernel", with_object("program", shared_program(t)),
                               with_text("name", SUBJECT_KERNEL)));
}

/* clang-format off */
#define NO_EXECUTABLE_ROWS(...) \
    {"The program was never built", {OBJECT("program", unbuilt_program)}, {__VA_ARGS__}}, \
    {"The build has failed", {OBJECT("program", program_that_failed)}, {__VA_ARGS__}}, \
    {"The program is only compiled", {OBJECT("program", compiled_program)}, {__VA_ARGS__}}, \
    {"The program is a library", {OBJECT("program", library)}, {__VA_ARGS__}}
/* clang-format on */

static const ErrorRow kernel_rows[] = {
    NO_EXECUTABLE_ROWS(CL_INVALID_PROGRAM_EXECUTABLE, CL_INVALID_KERNEL_NAME),
    {"The name is NULL", {NONE("name")}, {CL_INVALID_VALUE, CL_INVALID_KERNEL_NAME}},
    {"The name is empty", {STRING("name", "")}, {CL_INVALID_KERNEL_NAME}},
    {"The name is unknown", {STRING("name", "no_such_kernel")}, {CL_INVALID_KERNEL_NAME}},
    {"The name is the start of a kernel's",
     {STRING("name", "error_sub")},
     {CL_INVALID_KERNEL_NAME}},
    {"The name starts with a kernel's",
     {STRING("name", "error_subjects")},
     {CL_INVALID_KERNEL_NAME}},
    {"The name is in capitals", {STRING("name", "ERROR_SUBJECT")}, {CL_INVALID_KERNEL_NAME}},
    {"The name is of a function that is no kernel",
     {STRING("name", "error_helper")},
     {CL_INVALID_KERNEL_NAME}},
};

static const LeftOut kernel_left_out[] = {
    {"The kernel's parameters differ between devices", "It needs two different devices."},
};

static Call valid_kernels(Test *t)
{
    return kept_call(
        t, OPENCL("clCreateKernelsInProgram", with_object("program", shared_program(t)),
                  with_number("entries", MOST_KERNELS), with_room(TYPE_SIZE, MOST_KERNELS)));
}

static void adopt_kernels(Test *t, const Call *request, Object *list)
{
    (void)request;
    adopt_all(t, list, OBJECT_KERNEL);
}

static const ErrorRow kernels_rows[] = {
    NO_EXECUTABLE_ROWS(CL_INVALID_PROGRAM_EXECUTABLE),
    {"The list is too short for the kernels", {NUMBER("entries", 1)}, {CL_INVALID_VALUE}},
    {"There is a list, and its length is 0", {NUMBER("entries", 0)}, {CL_INVALID_VALUE}},
};

static const Case cases[] = {
    ERROR_CASE(clCreateKernel, kernel_rows, SUBJECT(valid_kernel, SUBJECT_FILE),
               LEAVING_OUT(kernel_left_out)),
    ERROR_CASE(clCreateKernelsInProgram, kernels_rows,
               SUBJECT(valid_kernels, SUBJECT_FILE, adopt_kernels), NOTHING_LEFT_OUT),
};
