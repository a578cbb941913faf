#include "objects.h"

typedef struct {
    const char *options; /* the part's name too */
    unsigned since;
    cl_uint number, flag, is_relaxed, c_version; /* what the kernel is to see */
} Options;

static void expect_seen(Test *t, Program *program, const Options *row)
{
    Kernel *kernel = new_kernel(t, program, "object_options");
    Buffer *out = set_output(t, kernel, 0, TYPE_UINT, 5);
    set_value(t, kernel, 1, VALUES(TYPE_FLOAT, float, 3));
    await(t, start_items(t, kernel, 1, NULL));
    expect_data(t, "The arithmetic, NUMBER, FLAG and __FAST_RELAXED_MATH__", out,
                UINTS(10, row->number, row->flag, row->is_relaxed));
    if (row->c_version)
        expect_data_at(t, "__OPENCL_C_VERSION__", out, 4, UINTS(row->c_version));
}

static void build_with(Test *t, const void *argument)
{
    const Options *row = argument;
    require_version(t, row->since);
    require(t, device(t)->c_version >= row->c_version, "The device lacks that OpenCL C.");
    expect_seen(t, build_program(t, "object_options", row->options), row);
}

/* Each build is slow, so a default run tries many options at once. */
static const Options together[] = {
    {"-D FLAG  -D NUMBER=2+3 -cl-opt-disable -cl-single-precision-constant -cl-denorms-are-zero -w",
     100, .number = 5, .flag = 1},
    {"-cl-mad-enable -cl-no-signed-zeros -cl-unsafe-math-optimizations -cl-finite-math-only "
     "-cl-fast-relaxed-math",
     100, .is_relaxed = 1},
    {"-cl-std=CL1.2 -cl-kernel-arg-info -cl-uniform-work-group-size", 200, .c_version = 120},
    {"-g", 200},
    {"-cl-no-subgroup-ifp", 210},
};

static const Options alone[] = {
    {"-cl-opt-disable", 100},
    {"-cl-single-precision-constant", 100},
    {"-cl-denorms-are-zero", 100},
    {"-cl-mad-enable", 100},
    {"-cl-no-signed-zeros", 100},
    {"-cl-unsafe-math-optimizations", 100},
    {"-cl-finite-math-only", 100},
    {"-cl-fast-relaxed-math", 100, .is_relaxed = 1},
    {"-w", 100},
    {"-cl-std=CL1.1", 120},
    {"-cl-std=CL1.2", 120, .c_version = 120},
    {"-cl-kernel-arg-info", 120},
    {"-cl-uniform-work-group-size", 200},
};

static void newest_language(Test *t, const void *unused)
{
    (void)unused;
    const char *option = require_feature(t, NULL);
    build_with(t, &(Options){option, .c_version = equal(option, "-cl-std=CL3.0") ? 300 : 200});
}

static void correctly_rounded(Test *t, const void *option)
{
    Number config = device_number(t, CL_DEVICE_SINGLE_FP_CONFIG, TYPE_ULONG);
    require_that(t, with_operand(t, config, "&", CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT),
                 "The device does not round division correctly.");
    build_with(t, &(Options){option, 120});
}

/* A compiler may warn of anything, and need not know an option that is deprecated. */
static void may_be_refused(Test *t, const void *option)
{
    judge_by(t, RULE_OB_OPTIONS, MAY_BE_REFUSED);
    build_with(t, &(Options){option, 100});
}

static void standard_options(Test *t)
{
    for (size_t i = 0; i < COUNT_OF(together); i++)
        run_part(t, together[i].options, build_with, &together[i]);
    if (!is_thorough(t))
        return;
    for (size_t i = 0; i < COUNT_OF(alone); i++)
        run_part(t, alone[i].options, build_with, &alone[i]);
    run_part(t, "The newest -cl-std", newest_language, NULL);
    const char *rounding = "-cl-fp32-correctly-rounded-divide-sqrt";
    run_part(t, rounding, correctly_rounded, rounding);
    run_part(t, "-Werror", may_be_refused, "-Werror");
    run_part(t, "-cl-strict-aliasing", may_be_refused, "-cl-strict-aliasing");
}

static void with_other_options(Test *t, const void *unused)
{
    (void)unused;
    Program *program = build_program(t, "object_add", "");
    Kernel *kernel = adder(t, program, sums_in(t, the_context(t)), 5);
    Event *launched = start_items(t, kernel, SUMS, NULL);
    finish_queue(t);
    release_now(t, launched);
    release_now(t, kernel->object);
    /* A driver may let go of a finished launch's kernel only a little later. */
    pause_for(t, 20);
    expect_adder_works(t, built(t, program, "-D EXTRA=7"), 7);
}

static void with_no_options(Test *t, const void *unused)
{
    (void)unused;
    Program *program = build_program(t, "object_add", "-D EXTRA=7");
    expect_adder_works(t, built(t, program, NULL), 0);
}

static void after_a_failure(Test *t, const void *unused)
{
    (void)unused;
    Program *program = create_program(t, kernel_source(t, "object_add"), "");
    expect_of_next_call(t, (Expectation){.allowed = CODES(CL_BUILD_PROGRAM_FAILURE)});
    call(t, OPENCL("clBuildProgram", with_object("program", program),
                   with_text("options", "-D EXTRA=undeclared")));
    expect_adder_works(t, built(t, program, ""), 0);
}

static void after_compiling(Test *t, const void *unused)
{
    (void)unused;
    Program *program = built(t, compile_object(t, "object_add", ""), "");
    expect_binary_type(t, program, CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
    expect_adder_works(t, program, 0);
}

static void rebuilding(Test *t)
{
    run_part(t, "With other options, after a launch", with_other_options, NULL);
    run_part(t, "With NULL for the options", with_no_options, NULL);
    run_part(t, "After a build that failed", after_a_failure, NULL);
    if (is_thorough(t))
        run_part(t, "After a compilation", after_compiling, NULL);
}

static const Case cases[] = {
    {"object/standard-build-options",
     .asks = "Does the compiler take each option that the specification names?",
     .story = "A driver checks options against a list of its own, and one that is missing from it "
              "fails the whole build.",
     .source = "The specification", .rule = RULE_OB_OPTIONS, .run = standard_options},
    {"object/rebuild", .asks = "Does a program that is built again follow the new options?",
     .story =
         "Tuners build one program many times, and a driver may hand back what it built before.",
     .source = "The specification", .rule = RULE_OB_OPTIONS, .run = rebuilding},
};
