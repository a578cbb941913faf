#include "all_arguments.h"

static Kernel *clone_of(Test *t, const Kernel *kernel)
{
    return as_kernel(t, call(t, OPENCL("clCloneKernel", with_object("kernel", kernel->object))));
}

static void source_changes(Test *t, const void *program)
{
    Kernel *source = ready_kernel(t, program, 90), *clone = clone_of(t, source);
    set_all(t, source, 20);
    expect_result(t, "What the clone saw", clone, seen_from(90));
    expect_result(t, "What its source saw", source, seen_from(20));
}

static void clone_changes(Test *t, const void *program)
{
    Kernel *source = ready_kernel(t, program, 90), *clone = clone_of(t, source);
    set_all(t, clone, 20);
    expect_result(t, "What its source saw", source, seen_from(90));
    expect_result(t, "What the clone saw", clone, seen_from(20));
}

static void sources_released(Test *t, const void *program)
{
    Kernel *source = ready_kernel(t, program, 10);
    Kernel *clone = clone_of(t, source), *second = clone_of(t, clone);
    release_now(t, source->object);
    release_now(t, clone->object);
    ready_kernel(t, program, 20); /* takes over what they have freed */
    expect_result(t, "What the clone's clone saw", second, seen_from(10));
}

static void null_among_all_kinds(Test *t, const void *program)
{
    Kernel *source = ready_kernel(t, program, 10);
    set_buffer(t, source, PLAIN, NULL);
    set_no_value(t, source, FIXED);
    expect_result(t, "What the clone saw", clone_of(t, source), UINTS(0, 0, 12, 13, 14));
}

static void expect_null_cloned(Test *t, Kernel *source)
{
    set_value(t, source, 2, UINTS(41));
    Kernel *clone = clone_of(t, source);
    set_value(t, source, 2, UINTS(52));
    expect_result(t, "Whether the clone saw NULL, and its number", clone, UINTS(1, 41));
    expect_result(t, "Whether its source saw NULL, and its number", source, UINTS(1, 52));
}

static void null_handle(Test *t, const void *program)
{
    Kernel *source = new_kernel(t, program, "object_is_null");
    set_buffer(t, source, 1, NULL);
    expect_null_cloned(t, source);
}

static void null_value(Test *t, const void *program)
{
    Kernel *source = new_kernel(t, program, "object_is_null");
    set_no_value(t, source, 1);
    expect_null_cloned(t, source);
}

static void local_size(Test *t, const void *program)
{
    Kernel *source = ready_kernel(t, program, 200), *clone = clone_of(t, source);
    Number of_source =
        answer_value(ask_kernel(t, source, CL_KERNEL_LOCAL_MEM_SIZE, TYPE_ULONG, 1), 0);
    Number of_clone =
        answer_value(ask_kernel(t, clone, CL_KERNEL_LOCAL_MEM_SIZE, TYPE_ULONG, 1), 0);
    expect_number(t, of_clone, IS_EQUAL_TO, called(of_source, "as for the clone's source"));
}

static void none_set(Test *t, const void *program)
{
    Kernel *clone = clone_of(t, new_kernel(t, program, "object_arguments"));
    set_all(t, clone, 10);
    expect_result(t, "What the clone saw", clone, seen_from(10));
}

/* Only a value is missing, so that a driver which launches it touches no stray memory. */
static void one_stays_unset(Test *t, const void *unused)
{
    (void)unused;
    Kernel *source = new_kernel(t, build_program(t, "object_add", ""), "object_add");
    set_buffer(t, source, 0, sums_in(t, the_context(t)));
    Kernel *clone = clone_of(t, source);
    set_value(t, source, 1, UINTS(5));
    expect_of_next_call(t, (Expectation){.allowed = CODES(CL_INVALID_KERNEL_ARGS)});
    start_items(t, clone, SUMS, NULL);
}

static void image_and_sampler(Test *t, const void *unused)
{
    (void)unused;
    require_images(t);
    cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    Kernel *source = build(t, "object_sample", "");
    set_buffer(t, source, 1, image_2d(t, format, 1, 1, fill(TYPE_UCHAR, 4, 7)));
    set_buffer(t, source, 2, sampler(t, false, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST));
    Kernel *clone = clone_of(t, source);
    set_buffer(t, source, 1, image_2d(t, format, 1, 1, fill(TYPE_UCHAR, 4, 8)));
    set_buffer(t, source, 2, sampler(t, false, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST));
    expect_result(t, "The pixel that the clone read", clone, UINTS(7));
}

static void svm_pointer(Test *t, const void *program)
{
    require_that(t, device_number(t, CL_DEVICE_SVM_CAPABILITIES, TYPE_ULONG),
                 "The device has no shared virtual memory.");
    Data contents = sequence(TYPE_UINT, 8, 70, 1);
    Object *shared = call(t, OPENCL("clSVMAlloc", with_number("flags", CL_MEM_READ_WRITE),
                                    with_number("size", data_bytes(&contents))));
    require_that(t, with_operand(t, address_of(shared), "!=", 0),
                 "The driver gives no shared memory.");
    release_with(shared, "clSVMFree");
    call(t, OPENCL("clEnqueueSVMMemcpy", with_flag("blocking", true), with_object("target", shared),
                   with_data("data", contents), with_number("size", data_bytes(&contents))));

    Kernel *source = ready_kernel(t, program, 10);
    call(t, OPENCL("clSetKernelArgSVMPointer", with_object("kernel", source->object),
                   with_number("index", PLAIN), with_object("pointer", shared),
                   with_number("pointer_offset", 4 * sizeof(cl_uint))));
    call(t,
         OPENCL("clSetKernelExecInfo", with_object("kernel", source->object),
                with_constant("name", CL_KERNEL_EXEC_INFO_SVM_PTRS), with_list("value", shared)));
    Kernel *clone = clone_of(t, source);
    release_now(t, source->object);
    expect_result(t, "What the clone saw", clone, UINTS(74, 11, 12, 13, 14));
}

static void clones(Test *t)
{
    require_call(t, "clCloneKernel");
    Program *program = build_program(t, "object_arguments", "");
    run_part(t, "The source's arguments change", source_changes, program);
    run_part(t, "The clone's arguments change", clone_changes, program);
    run_part(t, "A clone's clone outlives both sources", sources_released, program);
    run_part(t, "A buffer's handle is NULL", null_handle, program);
    run_part(t, "A buffer's value is NULL", null_value, program);
    run_part(t, "NULL buffers among all kinds of argument", null_among_all_kinds, program);
    run_part(t, "The size of local memory", local_size, program);
    run_part(t, "No argument is set", none_set, program);
    run_part(t, "One argument stays unset", one_stays_unset, NULL);
    run_part(t, "An image and a sampler", image_and_sampler, NULL);
    run_part(t, "An SVM pointer and execution information", svm_pointer, program);
}

static const Case cases[] = {
    {"object/cloned-kernels",
     .asks = "Does a cloned kernel have its source's arguments, and keep them to itself?",
     .story =
         "The conformance suite tried few kinds of argument, and a NULL buffer was not among them.",
     .source = "Khronos CTS, 2021: https://github.com/KhronosGroup/OpenCL-CTS/issues/1098",
     .rule = RULE_OB_CLONE, .run = clones},
};
