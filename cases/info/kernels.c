#include "subjects.h"

static void is_the_name(Test *t, Asked asked)
{
    expect_that(t, text_is(asked.answer, "hinted"));
    Object *shorter = bare_kernel(t, shared_program(t), "mark");
    expect_that(t, text_is(text_of(t, shorter, CL_KERNEL_FUNCTION_NAME), "mark"));
}

static void counts_the_arguments(Test *t, Asked asked)
{
    expect_number(t, asked.value, IS_EQUAL_TO, constant(3, ""));
    expect_answer(t, bare_kernel(t, shared_program(t), "mark"), CL_KERNEL_NUM_ARGS, TYPE_UINT,
                  constant(1, ""));
    expect_answer(t, bare_kernel(t, shared_program(t), "mark_alone"), CL_KERNEL_NUM_ARGS, TYPE_UINT,
                  constant(2, ""));
}

static void is_the_program(Test *t, Asked asked)
{
    expect_first_handle(t, asked.answer, shared_program(t));
}

static void expect_attribute(Test *t, Answer attributes, const char *attribute)
{
    expect_that(t, called(text_contains(attributes, attribute), "%s (\"%.80s\") has %s",
                          attributes.query, (const char *)attributes.contents, attribute));
}

static void is_the_attributes(Test *t, Asked asked)
{
    Object *alone = bare_kernel(t, shared_program(t), "mark_alone");
    expect_attribute(t, text_of(t, alone, CL_KERNEL_ATTRIBUTES), "reqd_work_group_size(1,1,1)");
    expect_attribute(t, asked.answer, "work_group_size_hint(2,3,4)");
    expect_attribute(t, asked.answer, "vec_type_hint(float4)");
    expect_that(t, called(text_has_word(asked.answer, "vec_type_hint(float4)"),
                          "a space delimits the attributes in \"%.80s\"",
                          (const char *)asked.answer.contents));
    judge_by(t, RULE_QY_VALUE, LOOSELY); /* a driver may have attributes of its own */
    Object *plain = bare_kernel(t, shared_program(t), "mark");
    expect_that(t, text_is(text_of(t, plain, CL_KERNEL_ATTRIBUTES), ""));
}

static const QueryRow kernel_rows[] = {
    {NAMED(CL_KERNEL_FUNCTION_NAME), SOME_TEXT, .check = is_the_name},
    {NAMED(CL_KERNEL_NUM_ARGS), ONE_UINT, .check = counts_the_arguments},
    {NAMED(CL_KERNEL_REFERENCE_COUNT), ONE_UINT, .check = counts_a_reference},
    {NAMED(CL_KERNEL_CONTEXT), ONE_HANDLE, .check = answers_the_context},
    {NAMED(CL_KERNEL_PROGRAM), ONE_HANDLE, .check = is_the_program},
    {NAMED(CL_KERNEL_ATTRIBUTES), SOME_TEXT, 120, .check = is_the_attributes},
};

/* The kernel has one device, which need not be named. */
static void is_the_same_without_a_device(Test *t, Asked asked)
{
    Call request = QUESTION(t, asked.object, CL_KERNEL_WORK_GROUP_SIZE, TYPE_SIZE, 1);
    change_argument(t, &request, without("device"));
    expect_number(t, answer_value(answer_to(t, request), 0), IS_EQUAL_TO,
                  called(asked.value, "as with the device named"));
}

/* A hint is no requirement. */
static void is_the_required_size(Test *t, Asked asked)
{
    Object *alone = bare_kernel(t, shared_program(t), "mark_alone");
    Answer required = answer_of(t, alone, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, TYPE_SIZE, 3);
    for (size_t d = 0; d < 3; d++) {
        expect_number(t, answer_value(required, d), IS_EQUAL_TO, constant(1, "as required"));
        expect_number(t, answer_value(asked.answer, d), IS_EQUAL_TO,
                      constant(0, "for a mere hint"));
    }
}

static void set_room(Test *t, Object *kernel, size_t bytes)
{
    call(t, OPENCL("clSetKernelArg", with_object("kernel", kernel), with_number("index", 1),
                   with_number("local_bytes", bytes)));
}

static void follows_the_argument(Test *t, Asked asked)
{
    set_room(t, asked.object, 768);
    Number larger = number_of(t, asked.object, CL_KERNEL_LOCAL_MEM_SIZE, TYPE_ULONG);
    expect_number(t, larger, IS_AT_LEAST, constant(768, "the argument's size"));
    /* A driver's own needs may be rounded up together with the argument. */
    judge_by(t, RULE_QY_VALUE, LOOSELY);
    set_room(t, asked.object, 4);
    expect_number(t, number_of(t, asked.object, CL_KERNEL_LOCAL_MEM_SIZE, TYPE_ULONG), IS_AT_MOST,
                  called(with_operand(t, larger, "-", 1), "less than for 768 bytes"));
}

static const QueryRow group_rows[] = {
    {NAMED(CL_KERNEL_WORK_GROUP_SIZE), ONE_SIZE, .check = is_the_same_without_a_device},
    {NAMED(CL_KERNEL_COMPILE_WORK_GROUP_SIZE), THREE_SIZES, .check = is_the_required_size},
    {NAMED(CL_KERNEL_LOCAL_MEM_SIZE), ONE_ULONG, .check = follows_the_argument},
    {NAMED(CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE), ONE_SIZE, 110},
    {NAMED(CL_KERNEL_PRIVATE_MEM_SIZE), ONE_ULONG, 110},
};

static const LeftOut group_left_out[] = {
    {"CL_KERNEL_GLOBAL_WORK_SIZE of a built-in kernel", "query/global-work-size-built-in asks it."},
};

static const Case cases[] = {
    QUERY_CASE(clGetKernelInfo, kernel_rows, OF_THE_PROGRAM(about_a_kernel), NOTHING_LEFT_OUT),
    QUERY_CASE(clGetKernelWorkGroupInfo, group_rows, OF_THE_PROGRAM(about_a_kernel_on_the_device),
               LEAVING_OUT(group_left_out)),
};
