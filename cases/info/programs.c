#include <string.h>

#include "subjects.h"

static const char *const kernel_names[SUBJECT_KERNELS] = {"mark", "mark_alone", "hinted"};

static void is_the_source(Test *t, Asked asked)
{
    expect_text(t, asked.answer, kernel_source(t, SUBJECT_PROGRAM), "the source given");
}

static void has_one_binary(Test *t, Asked asked)
{
    expect_number(t, answer_size(asked.answer), IS_EQUAL_TO,
                  constant(sizeof(size_t), "one size_t"));
    expect_number(t, asked.value, IS_AT_LEAST, constant(1, "as the program is built"));
}

static void keeps_within_the_binary(Test *t, Asked asked)
{
    enum { GUARD_BYTES = 16 };
    Number size = number_of(t, asked.object, CL_PROGRAM_BINARY_SIZES, TYPE_SIZE);
    Buffer *binary = host_room(t, TYPE_UCHAR, with_operand(t, size, "+", GUARD_BYTES));
    Buffer *pointers = HOST_LIST(t, address_of(binary));
    Answer answer =
        answer_to(t, OPENCL("clGetProgramInfo", with_object("object", asked.object),
                            with_query(CL_PROGRAM_BINARIES), with_object("room", pointers),
                            with_number("room_bytes", sizeof(void *))));
    judge_by(t, RULE_QY_FORM, STRICTLY);
    expect_number(t, answer_size(answer), IS_EQUAL_TO, constant(sizeof(void *), "one pointer"));
    expect_first_handle(t, host_answer(pointers, "the caller's pointer"), binary);
    Buffer *tail = host_copy(t, fill(TYPE_UCHAR, GUARD_BYTES, 0));
    call(t, OPENCL("copy_rows", with_object("target", tail), with_object("data", binary),
                   with_worked_out(t, "data_offset", size), with_number("size", GUARD_BYTES),
                   with_number("rows", 1)));
    expect_data(t, "What follows the binary", tail, fill(TYPE_UCHAR, GUARD_BYTES, UNREAD_BYTE));
}

static void counts_the_kernels(Test *t, Asked asked)
{
    expect_number(t, asked.value, IS_EQUAL_TO, constant(SUBJECT_KERNELS, ""));
}

/* In any order. */
static void names_the_kernels(Test *t, Asked asked)
{
    for (size_t i = 0; i < SUBJECT_KERNELS; i++)
        expect_that(t, text_has_word(asked.answer, kernel_names[i]));
    expect_number(t, text_has_word(asked.answer, "no_kernel"), IS_EQUAL_TO, constant(0, ""));
    expect_that(t, text_contains(asked.answer, ";"));
    judge_by(t, RULE_QY_VALUE, LOOSELY); /* a last semicolon does no harm */
    expect_number(t, text_length(asked.answer), IS_EQUAL_TO,
                  constant(strlen("mark;mark_alone;hinted"), "with two semicolons"));
}

static const QueryRow program_rows[] = {
    {NAMED(CL_PROGRAM_CONTEXT), ONE_HANDLE, .check = answers_the_context},
    {NAMED(CL_PROGRAM_REFERENCE_COUNT), ONE_UINT, .check = counts_a_reference},
    {NAMED(CL_PROGRAM_NUM_DEVICES), ONE_UINT, .check = answers_one},
    {NAMED(CL_PROGRAM_DEVICES), SOME_SIZES, .check = answers_the_device},
    {NAMED(CL_PROGRAM_SOURCE), SOME_TEXT, .check = is_the_source},
    {NAMED(CL_PROGRAM_IL), SOME_BYTES, 210, .check = answers_nothing},
    {NAMED(CL_PROGRAM_BINARY_SIZES), SOME_SIZES, .check = has_one_binary},
    {NAMED(CL_PROGRAM_BINARIES), SOME_POINTERS, .check = keeps_within_the_binary},
    {NAMED(CL_PROGRAM_NUM_KERNELS), ONE_SIZE, 120, .check = counts_the_kernels},
    {NAMED(CL_PROGRAM_KERNEL_NAMES), SOME_TEXT, 120, .check = names_the_kernels},
    {NAMED(CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT), ONE_BOOL, 220, .check = answers_zero},
    {NAMED(CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT), ONE_BOOL, 220, .check = answers_zero},
};

static void is_a_success(Test *t, Asked asked)
{
    expect_number(t, asked.value, IS_EQUAL_TO, named_constant(CL_BUILD_SUCCESS));
}

static void is_the_options(Test *t, Asked asked)
{
    expect_that(t, text_is(asked.answer, asked.object->options));
}

static void is_an_executable(Test *t, Asked asked)
{
    expect_number(t, asked.value, IS_EQUAL_TO, named_constant(CL_PROGRAM_BINARY_TYPE_EXECUTABLE));
}

static void is_zero_without_variables(Test *t, Asked asked)
{
    expect_implied(t, called(asked.value, "%s is not 0", asked.answer.query),
                   called(device_number(t, CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, TYPE_SIZE),
                          "the device has program-scope variables"));
}

static const QueryRow build_rows[] = {
    {NAMED(CL_PROGRAM_BUILD_STATUS), ONE_UINT, .check = is_a_success},
    {NAMED(CL_PROGRAM_BUILD_OPTIONS), SOME_TEXT, .check = is_the_options},
    {NAMED(CL_PROGRAM_BUILD_LOG), SOME_TEXT},
    {NAMED(CL_PROGRAM_BINARY_TYPE), ONE_UINT, 120, .check = is_an_executable},
    {NAMED(CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE), ONE_SIZE, 200,
     .check = is_zero_without_variables},
};

static const Case cases[] = {
    QUERY_CASE(clGetProgramInfo, program_rows, OF_THE_PROGRAM(about_a_program), NOTHING_LEFT_OUT),
    QUERY_CASE(clGetProgramBuildInfo, build_rows, OF_THE_PROGRAM(about_a_build), NOTHING_LEFT_OUT),
};
