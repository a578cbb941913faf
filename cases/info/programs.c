#include <string.h>

#include "subjects.h"

static const char *const kernel_names[] = {"mark", "mark_alone", "hinted"};

static void is_one(Test *t, Asked asked)
{
    expect_number(t, asked.value, IS_EQUAL_TO, constant(1, ""));
}

static void expect_text(Test *t, Answer answer, const char *text, const char *what)
{
    expect_that(t, called(text_is(answer, text), "%s is %s", answer.query, what));
    expect_number(t, answer_size(answer), IS_EQUAL_TO,
                  constant(strlen(text) + 1, "its length and a zero"));
}

static void is_the_source(Test *t, Asked asked)
{
    expect_text(t, asked.answer, kernel_source(t, SUBJECT_PROGRAM), "the source given");
}

static void has_one_binary(Test *t, Asked asked)
{
    expect_number(t, answer_size(asked.answer), IS_EQUAL_TO, constant(sizeof(size_t), "one size_t"));
    expect_number(t, asked.value, IS_AT_LEAST, constant(1, "as the program is built"));
}

static void keeps_within_the_binary(Test *t, Asked asked)
{
    enum { GUARD_BYTES = 16 };
    Number size = number_of(t, asked.object, CL_PROGRAM_BINARY_SIZES, TYPE_SIZE);
    Buffer *binary = host_room(t, TYPE_UCHAR, with_operand(t, size, "+", GUARD_BYTES));
    Buffer *pointers = HOST_LIST(t, address_of(binary));
    Answer answer = answer_to(t, OPENCL("clGetProgramInfo", with_object("object", asked.object),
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
    expect_number(t, asked.value, IS_EQUAL_TO, constant(COUNT_OF(kernel_names), ""));
}

/* In any order. */
static void names_the_kernels(Test *t, Asked asked)
{
    for (size_t i = 0; i < COUNT_OF(kernel_names); i++)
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
    {NAMED(CL_PROGRAM_NUM_DEVICES), ONE_UINT, .check = is_one},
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

/* A program in each state */

#define expect_status(t, program, status) \
    expect_answer(t, program, CL_PROGRAM_BUILD_STATUS, TYPE_UINT, constant((cl_uint)(status), #status))

#define expect_type(t, program, type) expect_binary_type(t, program, constant(type, #type))

static void expect_binary_type(Test *t, const Program *program, Number type)
{
    if (device(t)->limits.version >= 120)
        expect_answer(t, program, CL_PROGRAM_BINARY_TYPE, TYPE_UINT, type);
}

static void expect_options(Test *t, const Program *program, const char *options)
{
    expect_that(t, text_is(text_of(t, program, CL_PROGRAM_BUILD_OPTIONS), options));
}

static Program *new_program(Test *t)
{
    return create_program(t, kernel_source(t, SUBJECT_PROGRAM), "");
}

static void unbuilt(Test *t, const void *unused)
{
    (void)unused;
    Program *program = new_program(t);
    expect_status(t, program, CL_BUILD_NONE);
    expect_type(t, program, CL_PROGRAM_BINARY_TYPE_NONE);
    expect_answer(t, program, CL_PROGRAM_NUM_DEVICES, TYPE_UINT, constant(1, ""));
    expect_handle(t, program, CL_PROGRAM_DEVICES, the_device(t));
}

static void unbuilt_texts(Test *t, const void *query)
{
    Call request = question(t, new_program(t), *(const Query *)query, TYPE_CHAR, 1024);
    expect_text(t, answer_to(t, request), "", "empty");
}

static void unbuilt_binary(Test *t, const void *unused)
{
    (void)unused;
    expect_properties(t, answer_of(t, new_program(t), CL_PROGRAM_BINARY_SIZES, TYPE_SIZE, 8),
                      (uint64_t[]){0}, 1);
}

/* A length cuts the first string short, and a length of 0 stands for all of the second. */
static void joined_source(Test *t, const void *unused)
{
    (void)unused;
    static const char first[] = "kernel void k(global int *p) CUT OFF", second[] = "{ *p = 1; }\n";
    require_compiler(t);
    Buffer *head = host_copy(t, values(TYPE_CHAR, sizeof first, first));
    Buffer *body = host_copy(t, values(TYPE_CHAR, sizeof second, second));
    Buffer *lengths = HOST_LIST(t, constant(strcspn(first, "C"), ""), constant(0, ""));
    Program *program = call(t, OPENCL("clCreateProgramWithSource", with_list("source", head, body), with_object("lengths", lengths)));
    expect_text(t, text_of(t, program, CL_PROGRAM_SOURCE),
                "kernel void k(global int *p) { *p = 1; }\n", "the two strings joined");
}

static void failed_then_built(Test *t, const void *unused)
{
    (void)unused;
    Program *program = failed_program(t);
    expect_status(t, program, CL_BUILD_ERROR);
    expect_type(t, program, CL_PROGRAM_BINARY_TYPE_NONE);
    Answer first_options = text_of(t, program, CL_PROGRAM_BUILD_OPTIONS);
    static const char options[] = "-D SOME=1 -cl-mad-enable";
    call(t, OPENCL("clBuildProgram", with_object("program", program), with_text("options", options)));
    expect_status(t, program, CL_BUILD_SUCCESS);
    expect_type(t, program, CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
    Number is_stale = text_contains(text_of(t, program, CL_PROGRAM_BUILD_LOG), "meant to fail");
    expect_that(t, called(with_operand(t, is_stale, "==", 0), "the log is of the last build alone"));
    expect_options(t, program, options);
    expect_that(t, text_is(first_options, program->options));
}

static Program *linked(Test *t, const Program *input, const char *options)
{
    return call(t, OPENCL("clLinkProgram", with_text("options", options),
                          with_list("inputs", (Program *)input)));
}

static void compiled_then_linked(Test *t, const void *unused)
{
    (void)unused;
    Program *object = compile_object(t, SUBJECT_PROGRAM, "-D SOME=1");
    expect_status(t, object, CL_BUILD_SUCCESS);
    expect_type(t, object, CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
    Program *library = linked(t, object, "-create-library");
    expect_status(t, library, CL_BUILD_SUCCESS);
    expect_type(t, library, CL_PROGRAM_BINARY_TYPE_LIBRARY);
    Program *executable = linked(t, object, "");
    expect_status(t, executable, CL_BUILD_SUCCESS);
    expect_type(t, executable, CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
    expect_answer(t, executable, CL_PROGRAM_NUM_KERNELS, TYPE_SIZE,
                  constant(COUNT_OF(kernel_names), ""));
    expect_handle(t, executable, CL_PROGRAM_CONTEXT, the_context(t));
    expect_type(t, object, CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
    expect_options(t, object, object->options);
    expect_options(t, library, "-create-library");
    expect_options(t, executable, "");
}

static void program_states(Test *t)
{
    run_part(t, "Unbuilt", unbuilt, NULL);
    run_part(t, "Unbuilt, its options", unbuilt_texts, &(Query)NAMED(CL_PROGRAM_BUILD_OPTIONS));
    run_part(t, "Unbuilt, its log", unbuilt_texts, &(Query)NAMED(CL_PROGRAM_BUILD_LOG));
    run_part(t, "Unbuilt, the size of its binary", unbuilt_binary, NULL);
    run_part(t, "From two strings", joined_source, NULL);
    run_part(t, "Failed, and then built", failed_then_built, NULL);
    run_part(t, "Compiled, and then linked", compiled_then_linked, NULL);
}

static const Case cases[] = {
    QUERY_CASE(clGetProgramInfo, program_rows, OF_THE_PROGRAM(about_a_program), NOTHING_LEFT_OUT),
    QUERY_CASE(clGetProgramBuildInfo, build_rows, OF_THE_PROGRAM(about_a_build), NOTHING_LEFT_OUT),
    {"info/program-states",
     .asks = "Do a program's status, type, options and source follow what was done with it?",
     .story = "Caches of binaries are keyed by the source and options, and a build with a callback "
              "has only the status to tell how it went.",
     .source = "The specification's table of queries", .rule = RULE_QY_AS_MADE,
     .run = program_states},
};
