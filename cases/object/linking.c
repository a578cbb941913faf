#include "objects.h"

typedef struct {
    Program *caller, *callee;
    const char *options;
} Pair;

static void expect_call_works(Test *t, const Program *program)
{
    expect_binary_type(t, program, CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
    expect_result(t, "The linked function's result", new_kernel(t, program, "call_elsewhere"),
                  INTS(42));
}

static Program *library_of(Test *t, const char *options, Argument inputs)
{
    Program *library = linked(t, options, inputs);
    expect_binary_type(t, library, CL_PROGRAM_BINARY_TYPE_LIBRARY);
    return library;
}

static void two_objects(Test *t, const void *argument)
{
    const Pair *pair = argument;
    expect_binary_type(t, pair->callee, CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
    expect_call_works(t, linked(t, pair->options, with_list("inputs", pair->callee, pair->caller)));
}

/* The spelling of this option was corrected only in a revision of OpenCL 3.0. */
static void without_signed_zeros(Test *t, const void *argument)
{
    judge_by(t, RULE_BP_LINK, device(t)->limits.version >= 310 ? STRICTLY : MAY_BE_REFUSED);
    Pair pair = *(const Pair *)argument;
    pair.options = "-cl-no-signed-zeros";
    two_objects(t, &pair);
}

static void reloaded_object(Test *t, const void *argument)
{
    const Pair *pair = argument;
    Program *callee = loaded(t, saved(t, pair->callee));
    expect_binary_type(t, callee, CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
    expect_call_works(t, linked(t, "", with_list("inputs", callee, pair->caller)));
}

static void reloaded_kernel(Test *t, const void *argument)
{
    const Pair *pair = argument;
    Program *caller = loaded(t, saved(t, pair->caller));
    expect_call_works(t, linked(t, "", with_list("inputs", pair->callee, caller)));
}

static void with_library(Test *t, const void *argument)
{
    const Pair *pair = argument;
    Program *library = library_of(t, "-create-library", with_list("inputs", pair->callee));
    expect_call_works(t, linked(t, "", with_list("inputs", library, pair->caller)));
}

static void reloaded_library(Test *t, const void *argument)
{
    const Pair *pair = argument;
    Program *library =
        loaded(t, saved(t, library_of(t, "-create-library", with_list("inputs", pair->callee))));
    expect_binary_type(t, library, CL_PROGRAM_BINARY_TYPE_LIBRARY);
    expect_call_works(t, linked(t, "", with_list("inputs", library, pair->caller)));
}

/* The inner library calls a function that it lacks. */
static void library_of_library(Test *t, const void *argument)
{
    const Pair *pair = argument;
    Program *inner = library_of(t, "-create-library", with_list("inputs", pair->caller));
    Program *outer = library_of(t, "-create-library", with_list("inputs", pair->callee, inner));
    expect_call_works(t, linked(t, "", with_list("inputs", outer)));
}

static void library_open_to_options(Test *t, const void *argument)
{
    const Pair *pair = argument;
    Program *library =
        library_of(t, "-create-library -enable-link-options", with_list("inputs", pair->callee));
    expect_call_works(
        t, linked(t, "-cl-fast-relaxed-math", with_list("inputs", library, pair->caller)));
}

static void reloaded_executable(Test *t, const void *argument)
{
    const Pair *pair = argument;
    Program *whole = linked(t, "", with_list("inputs", pair->callee, pair->caller));
    expect_call_works(t, built(t, loaded(t, saved(t, whole)), ""));
}

static void inputs_released(Test *t, const void *argument)
{
    const Pair *pair = argument;
    Program *callee = compile_object(t, "tripled", "");
    Program *whole = linked(t, NULL, with_list("inputs", callee, pair->caller));
    release_now(t, callee);
    expect_call_works(t, whole);
}

static void three_objects(Test *t, const void *argument)
{
    const Pair *pair = argument;
    Program *first = compile_object(t, "object_link_first", "");
    Program *second = compile_object(t, "object_link_second", "");
    Program *whole = linked(t, "", with_list("inputs", first, pair->callee, second));
    expect_equal(t, object_number(t, "clGetProgramInfo", whole, CL_PROGRAM_NUM_KERNELS, TYPE_SIZE),
                 2);
    expect_result(t, "Both static functions, the extern constant and the called kernel",
                  new_kernel(t, whole, "first_kernel"), INTS(101, 603, 9, 77));
}

static void linking(Test *t)
{
    Pair pair = {compile_object(t, "call_elsewhere", ""), compile_object(t, "tripled", ""), ""};
    run_part(t, "Two objects", two_objects, &pair);
    run_part(t, "A reloaded object", reloaded_object, &pair);
    run_part(t, "A reloaded object that holds the kernel", reloaded_kernel, &pair);
    run_part(t, "A library", with_library, &pair);
    run_part(t, "A reloaded library", reloaded_library, &pair);
    run_part(t, "A library of a library", library_of_library, &pair);
    run_part(t, "A library that is open to link options", library_open_to_options, &pair);
    run_part(t, "The executable is reloaded", reloaded_executable, &pair);
    run_part(t, "An input is released after the link", inputs_released, &pair);
    run_part(t, "Three objects with static and extern names", three_objects, &pair);
    pair.options = "-cl-denorms-are-zero -cl-unsafe-math-optimizations -cl-finite-math-only";
    run_part(t, "The link options for arithmetic", two_objects, &pair);
    run_part(t, "The link option -cl-no-signed-zeros", without_signed_zeros, &pair);
}

static const Case cases[] = {
    {"object/link-objects-and-libraries",
     .asks = "Do compiled objects and libraries link, also after they were saved and loaded?",
     .story = "A driver took every binary that it loaded for an executable, so a cached object "
              "could not be linked.",
     .source = "Oclgrind, 2013: https://github.com/jrprice/Oclgrind/issues/42",
     .rule = RULE_BP_LINK, .run = linking},
};
