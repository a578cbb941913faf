#include "harness/spirv.h"

#include "objects.h"

static Data module_for(Test *t, SpirvOptions options)
{
    require_spirv(t);
    require_compiler(t);
    return spirv_module(t, options);
}

static Program *from_module(Test *t, Data module)
{
    return call(t, OPENCL("clCreateProgramWithIL", with_data("module", module)));
}

static void expect_stored(Test *t, const Program *program, Data expected)
{
    expect_result(t, "What the module stores", new_kernel(t, program, SPIRV_KERNEL), expected);
}

static void by_core_call(Test *t, const void *unused)
{
    (void)unused;
    Program *program = built(t, from_module(t, module_for(t, (SpirvOptions){0})), "");
    expect_stored(t, program, UINTS(SPIRV_VALUE));
}

static void by_extension(Test *t, const void *unused)
{
    (void)unused;
    require_extension(t, "cl_khr_il_program");
    require_compiler(t);
    Data module = spirv_module(t, (SpirvOptions){0});
    Program *program = call(t, OPENCL("clCreateProgramWithILKHR", with_data("module", module)));
    expect_stored(t, built(t, program, ""), UINTS(SPIRV_VALUE));
}

static void compiled_and_linked(Test *t, const void *unused)
{
    (void)unused;
    require_linker(t);
    Program *object = from_module(t, module_for(t, (SpirvOptions){0}));
    with_log(t, object, OPENCL("clCompileProgram", with_object("program", object)));
    expect_stored(t, linked(t, "", with_list("inputs", object)), UINTS(SPIRV_VALUE));
}

static void binary_reloaded(Test *t, const void *unused)
{
    (void)unused;
    Program *program = built(t, from_module(t, module_for(t, (SpirvOptions){0})), "");
    expect_stored(t, built(t, loaded(t, saved(t, program)), ""), UINTS(SPIRV_VALUE));
}

static void options_for_source(Test *t, const void *unused)
{
    (void)unused;
    Program *program = from_module(t, module_for(t, (SpirvOptions){0}));
    expect_stored(t, built(t, program, "-D IGNORED=1 -w -cl-opt-disable"), UINTS(SPIRV_VALUE));
}

static void valid_modules(Test *t)
{
    run_part(t, "clCreateProgramWithIL", by_core_call, NULL);
    run_part(t, "clCreateProgramWithILKHR", by_extension, NULL);
    run_part(t, "Compiled and linked", compiled_and_linked, NULL);
    run_part(t, "Its binary is reloaded", binary_reloaded, NULL);
    run_part(t, "With options that only a source needs", options_for_source, NULL);
}

static Program *specializable(Test *t)
{
    require_version(t, 220);
    return from_module(t, module_for(t, (SpirvOptions){.has_specialization = true}));
}

static void specialize(Test *t, Program *program, cl_uint id, Data value)
{
    call(t, OPENCL("clSetProgramSpecializationConstant", with_object("program", program),
                   with_number("index", id), with_data("value", value)));
}

static void none_set(Test *t, const void *unused)
{
    (void)unused;
    expect_stored(t, built(t, specializable(t), ""), SPIRV_DEFAULTS);
}

static void all_set(Test *t, const void *unused)
{
    (void)unused;
    Program *program = specializable(t);
    specialize(t, program, SPIRV_FLOAT_ID, VALUES(TYPE_FLOAT, float, -2));
    specialize(t, program, SPIRV_BOOL_ID, fill(TYPE_UCHAR, 1, 1));
    specialize(t, program, SPIRV_UCHAR_ID, fill(TYPE_UCHAR, 1, 200));
    specialize(t, program, SPIRV_UINT_ID, UINTS(0x89ABCDEF));
    expect_stored(t, built(t, program, ""), UINTS(0x89ABCDEF, 200, 1, 0xC0000000));
}

/* The defaults, but for one. */
static Data defaults_with(Test *t, cl_uint id, cl_uint value)
{
    Data defaults = SPIRV_DEFAULTS;
    cl_uint *stored = keep(t, data_contents(&defaults));
    stored[id - SPIRV_UINT_ID] = value;
    return values(TYPE_UINT, defaults.count, stored);
}

static void true_is_not_one(Test *t, const void *unused)
{
    (void)unused;
    Program *program = specializable(t);
    specialize(t, program, SPIRV_BOOL_ID, fill(TYPE_UCHAR, 1, 2));
    expect_stored(t, built(t, program, ""), defaults_with(t, SPIRV_BOOL_ID, 1));
}

static void set_again(Test *t, const void *builds_between)
{
    Program *program = specializable(t);
    specialize(t, program, SPIRV_UINT_ID, UINTS(1));
    if (*(const bool *)builds_between)
        built(t, program, "");
    specialize(t, program, SPIRV_UINT_ID, UINTS(2));
    expect_stored(t, built(t, program, ""), defaults_with(t, SPIRV_UINT_ID, 2));
}

static void specialization(Test *t)
{
    run_part(t, "None is set", none_set, NULL);
    run_part(t, "One of each type is set", all_set, NULL);
    run_part(t, "A boolean is set to 2", true_is_not_one, NULL);
    run_part(t, "One is set twice", set_again, &(bool){false});
    run_part(t, "One is set again between two builds", set_again, &(bool){true});
}

/* Whatever comes of it is never run. */
static void offer(Test *t, Data module)
{
    judge_by(t, RULE_OB_BAD_IL, LOOSELY);
    expect_of_next_call(t, (Expectation){.allowed = CODES(CL_SUCCESS, CL_INVALID_VALUE)});
    Program *program = from_module(t, module);
    if (!program)
        return;
    expect_of_next_call(t, (Expectation){.allowed = CODES(CL_BUILD_PROGRAM_FAILURE),
                                         .tolerated = CODES(CL_SUCCESS)});
    if (succeeds(t, OPENCL("clBuildProgram", with_object("program", program))))
        note(t, "The module is built all the same.");
}

static void with_extension(Test *t, const void *name)
{
    offer(t, module_for(t, (SpirvOptions){.extension = name}));
}

static void cut_short(Test *t, const void *unused)
{
    (void)unused;
    Data module = module_for(t, (SpirvOptions){0});
    offer(t, values(TYPE_UINT, module.count / 2, module.values));
}

typedef struct {
    size_t place;
    cl_uint word;
} WrongWord;

static void with_wrong_word(Test *t, const void *argument)
{
    const WrongWord *wrong = argument;
    Data module = module_for(t, (SpirvOptions){0});
    cl_uint *words = keep(t, data_contents(&module));
    words[wrong->place] = wrong->word;
    offer(t, values(TYPE_UINT, module.count, words));
}

static void unfit_modules(Test *t)
{
    enum { VERSION = 1, FIRST_CAPABILITY = 6 };
    run_part(t, "An extension for graphics", with_extension, "SPV_KHR_shader_draw_parameters");
    run_part(t, "An extension that does not exist", with_extension, "SPV_EXT_never_heard_of");
    run_part(t, "The first half", cut_short, NULL);
    run_part(t, "Version 1.99", with_wrong_word, &(WrongWord){VERSION, 1 << 16 | 99 << 8});
    run_part(t, "A capability that does not exist", with_wrong_word,
             &(WrongWord){FIRST_CAPABILITY, 999});
}

static const Case cases[] = {
    {"object/spirv",
     .asks = "Does a SPIR-V module build and run on a device that lists its version?",
     .story = "SYCL and other languages reach a driver only this way.",
     .source = "The specification", .rule = RULE_OB_IL, .run = valid_modules},
    {"object/spirv-specialization",
     .asks = "Does a module get the specialization constants that were set for it?",
     .story = "A driver that caches by the module alone builds it once, with the first values.",
     .source = "The specification", .rule = RULE_OB_IL, .run = specialization},
    {"object/spirv-unfit",
     .asks = "Does the process survive a SPIR-V module that the driver cannot use?",
     .story = "The translator inside several drivers ends the process when it meets an extension "
              "that it does not know.",
     .source = "PoCL, 2026: https://github.com/pocl/pocl/issues/2258", .rule = RULE_OB_BAD_IL,
     .run = unfit_modules},
};
