#include "family.h"

static Program *reloaded(Test *t, const Program *original)
{
    return built(t, loaded(t, saved(t, original)), original->options);
}

static void names_and_counts(Test *t, const void *original)
{
    Program *program = reloaded(t, original);
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        Kernel *kernel = new_kernel(t, program, members[i].name);
        expect_that(t, text_is(name_of(t, kernel), members[i].name));
        expect_equal(t, argument_count(t, kernel), members[i].arguments);
    }
}

static void type_and_kernel_list(Test *t, const void *original)
{
    require_version(t, 120);
    Program *program = reloaded(t, original);
    expect_binary_type(t, program, CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
    expect_equal(t,
                 object_number(t, "clGetProgramInfo", program, CL_PROGRAM_NUM_KERNELS, TYPE_SIZE),
                 COUNT_OF(members));
    Answer names =
        object_answer(t, "clGetProgramInfo", program, CL_PROGRAM_KERNEL_NAMES, TYPE_CHAR, 256);
    for (size_t i = 0; i < COUNT_OF(members); i++)
        expect_that(t, text_has_word(names, members[i].name));
}

static void expect_member_works(Test *t, const Program *program)
{
    Kernel *kernel = new_kernel(t, program, "member");
    set_value(t, kernel, 1, UINTS(3));
    set_value(t, kernel, 2, UINTS(6));
    expect_result(t, "The product", kernel, UINTS(42));
}

static void values_and_constants(Test *t, const void *original)
{
    expect_member_works(t, reloaded(t, original));
}

static void required_size(Test *t, const void *original)
{
    unsigned side = family_side(t);
    Kernel *kernel = kernel_of(t, reloaded(t, original), "member_2");
    Answer required = ask_kernel(t, kernel, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, TYPE_SIZE, 3);
    for (size_t d = 0; d < 3; d++)
        expect_equal(t, answer_value(required, d), d ? 1 : side);
    require(t, group_fits(t, kernel, RANGE(side)),
            "The kernel has no groups of its required size.");
    Buffer *out = set_output(t, kernel, 0, TYPE_UINT, 4);
    launch(t, kernel, (Geometry){.global = RANGE(4), .local = RANGE(side)});
    expect_data(t, "The group sizes", out, fill(TYPE_UINT, 4, side));
}

static Number counts_own_array(Test *t, const Kernel *kernel)
{
    Number used = answer_value(ask_kernel(t, kernel, CL_KERNEL_LOCAL_MEM_SIZE, TYPE_ULONG, 1), 0);
    return with_operand(t, used, ">=", 64 * sizeof(cl_uint));
}

static void local_memory(Test *t, const void *original)
{
    /* A driver that miscounts it for a source too is another case's business. */
    Number from_source = counts_own_array(t, new_kernel(t, original, "member_22"));
    Kernel *kernel = new_kernel(t, reloaded(t, original), "member_22");
    expect_that(t, called(combined(t, counts_own_array(t, kernel), ">=", from_source),
                          "CL_KERNEL_LOCAL_MEM_SIZE still counts the kernel's array"));
    set_local(t, kernel, 1, sizeof(cl_uint));
    expect_result(t, "The sum from both local arrays", kernel, UINTS(100 + 0xCDCDCDCD % 64));
}

static void saved_twice(Test *t, const void *original)
{
    Program *again = loaded(t, saved(t, reloaded(t, original)));
    expect_member_works(t, built(t, again, ((const Program *)original)->options));
}

static void saved_before_build(Test *t, const void *original)
{
    Program *again = loaded(t, saved(t, loaded(t, saved(t, original))));
    expect_member_works(t, built(t, again, ((const Program *)original)->options));
}

static void bytes_wiped(Test *t, const void *original)
{
    Binary binary = saved(t, original);
    Program *program = loaded(t, binary);
    call(t, OPENCL("copy_rows", with_object("target", binary.bytes),
                   with_object("data", host_room(t, TYPE_UCHAR, binary.size)),
                   with_worked_out(t, "size", binary.size), with_number("rows", 1)));
    expect_member_works(t, built(t, program, NULL));
}

static void in_another_context(Test *t, const void *original)
{
    Binary binary = saved(t, original);
    Object *context = call(t, (Call){"clCreateContext"});
    Program *program = call(t, OPENCL("clCreateProgramWithBinary", with_object("context", context),
                                      with_object("lengths", HOST_LIST(t, binary.size)),
                                      with_list("binaries", binary.bytes)));
    Kernel *kernel =
        new_kernel(t, built(t, program, ((const Program *)original)->options), "member");
    Buffer *out = sums_in(t, context);
    use_queue_on(t, context, the_device(t));
    set_buffer(t, kernel, 0, out);
    set_value(t, kernel, 1, UINTS(3));
    set_value(t, kernel, 2, UINTS(6));
    await(t, start_items(t, kernel, 1, NULL));
    expect_data(t, "The product", out, UINTS(42));
}

static void reloading(Test *t)
{
    Program *original = build_family(t);
    run_part(t, "Names and argument counts", names_and_counts, original);
    run_part(t, "The binary type and the list of kernels", type_and_kernel_list, original);
    run_part(t, "Values and constants", values_and_constants, original);
    run_part(t, "The required group size", required_size, original);
    run_part(t, "Local memory", local_memory, original);
    run_part(t, "Saved again after its build", saved_twice, original);
    run_part(t, "Saved again before its build", saved_before_build, original);
    run_part(t, "The bytes are wiped before a build with no options", bytes_wiped, original);
    run_part(t, "In another context", in_another_context, original);
}

static const Case cases[] = {
    {"object/binary-reloaded",
     .asks = "Is a program the same after its binary was saved and loaded?",
     .story =
         "Bindings cache binaries, so only a program's second run meets what the format forgets. "
         "One mixed up kernels whose names begin alike.",
     .source = "PoCL, 2017: https://github.com/pocl/pocl/issues/449", .rule = RULE_OB_BINARY,
     .run = reloading},
};
