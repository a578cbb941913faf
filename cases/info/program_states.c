#include <string.h>

#include "subjects.h"

#define expect_status(t, program, status) \
    expect_answer(t, program, CL_PROGRAM_BUILD_STATUS, TYPE_UINT, \
                  constant((cl_uint)(status), #status))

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
    expect_answer(t, new_program(t), CL_PROGRAM_BINARY_SIZES, TYPE_SIZE, constant(0, "for none"));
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
    Program *program = call(t, OPENCL("clCreateProgramWithSource", with_list("source", head, body),
                                      with_object("lengths", lengths)));
    expect_text(t, text_of(t, program, CL_PROGRAM_SOURCE),
                "kernel void k(global int *p) { *p = 1; }\n", "the two strings joined");
}

static void failed(Test *t, const void *unused)
{
    (void)unused;
    Program *program = failed_program(t);
    expect_status(t, program, CL_BUILD_ERROR);
    expect_options(t, program, program->options);
    judge_by(t, t->stance.rule, LOOSELY); /* the text does not say what a failed build leaves */
    expect_type(t, program, CL_PROGRAM_BINARY_TYPE_NONE);
}

static void failed_then_built(Test *t, const void *unused)
{
    (void)unused;
    Program *program = failed_program(t);
    static const char options[] = "-D SOME=1 -cl-mad-enable";
    Call again =
        OPENCL("clBuildProgram", with_object("program", program), with_text("options", options));
    compiled(t, program, invoke(t, announce(t, again)));
    expect_status(t, program, CL_BUILD_SUCCESS);
    expect_type(t, program, CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
    Number is_stale = text_contains(text_of(t, program, CL_PROGRAM_BUILD_LOG), "meant to fail");
    expect_that(t,
                called(with_operand(t, is_stale, "==", 0), "the log is of the last build alone"));
    expect_options(t, program, options);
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
    expect_answer(t, executable, CL_PROGRAM_NUM_KERNELS, TYPE_SIZE, constant(SUBJECT_KERNELS, ""));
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
    run_part(t, "Failed", failed, NULL);
    run_part(t, "Failed, and then built", failed_then_built, NULL);
    run_part(t, "Compiled, and then linked", compiled_then_linked, NULL);
}

static const Case cases[] = {
    {"info/program-states",
     .asks = "Do a program's status, type, options and source follow what was done with it?",
     .story = "Caches of binaries are keyed by the source and options, and a build with a callback "
              "has only the status to tell how it went.",
     .source = "The specification's table of queries", .rule = RULE_QY_AS_MADE,
     .run = program_states},
};
