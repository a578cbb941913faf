/* Pointers that a kernel is given, and pointers that it finds in memory. */
#include "harness/errors.h"
#include "usm.h"

static void set_pointer(Test *t, Kernel *kernel, unsigned index, Object *memory, size_t offset)
{
    call(t, OPENCL("clSetKernelArgMemPointerINTEL", with_object("kernel", kernel->object),
                   with_number("index", index), with_object("pointer", memory),
                   only_if(offset, with_number("pointer_offset", offset))));
}

static void launch_items(Test *t, Kernel *kernel, size_t items)
{
    launch(t, kernel, (Geometry){.global = RANGE(items), .local = RANGE(1)});
}

static void into_the_middle(Test *t, const void *kind)
{
    Object *memory = usm_copy(t, kind, sequence(TYPE_UINT, 6, 0, 1));
    Kernel *kernel = kernel_of(t, shared_program(t), "add_step");
    set_pointer(t, kernel, 0, memory, 12);
    set_value(t, kernel, 1, UINTS(100));
    launch_items(t, kernel, 2);
    set_pointer(t, kernel, 0, memory, 4);
    launch_items(t, kernel, 1);
    expect_usm(t, "The memory", memory, UINTS(0, 103, 2, 109, 112, 5));
}

static void as_constants(Test *t, const void *kind)
{
    Object *memory = usm_copy(t, kind, sequence(TYPE_UINT, 6, 0, 1));
    Kernel *kernel = kernel_of(t, shared_program(t), "copy_constants");
    Buffer *out = set_output(t, kernel, 0, TYPE_UINT, 2);
    set_pointer(t, kernel, 1, memory, 12);
    launch_items(t, kernel, 2);
    expect_data(t, "The output", out, UINTS(3, 4));
    set_pointer(t, kernel, 1, NULL, 0);
    launch_items(t, kernel, 2);
    expect_data(t, "The output for NULL", out, UINTS(404, 404));
    set_buffer(t, kernel, 1, buffer(t, UINTS(8, 9)));
    launch_items(t, kernel, 2);
    expect_data(t, "The output for a buffer in its place", out, UINTS(8, 9));
}

static void from_the_host(Test *t, const void *kind)
{
    Object *memory = allocated(t, allocation_of(t, kind, 8));
    call(t, OPENCL("copy_rows", with_object("target", memory), with_data("data", UINTS(1, 2)),
                   with_number("size", 8), with_number("rows", 1)));
    Kernel *kernel = kernel_of(t, shared_program(t), "add_step");
    set_pointer(t, kernel, 0, memory, 0);
    set_value(t, kernel, 1, UINTS(100));
    launch_items(t, kernel, 2);
    Buffer *seen = host_room(t, TYPE_UINT, constant(2, ""));
    call(t, OPENCL("copy_rows", with_object("target", seen), with_object("data", memory),
                   with_number("size", 8), with_number("rows", 1)));
    expect_data(t, "The memory", seen, UINTS(103, 106));
}

/* The kernel adds 100 to the second element of two allocations, which it knows only by a table. */
static Kernel *follower_of(Test *t, Object *first, Object *second)
{
    require_version(t, 200);
    require_that(t,
                 with_operand(t, device_number(t, CL_DEVICE_ADDRESS_BITS, TYPE_UINT),
                              "==", 8 * sizeof(void *)),
                 "The device's pointers are not as wide as the host's.");
    Kernel *kernel = kernel_of(t, shared_program(t), "follow_pointers");
    Buffer *addresses = HOST_LIST(t, address_of(first), address_of(second));
    set_buffer(
        t, kernel, 0,
        call(t, OPENCL("clCreateBuffer", with_constant("flags", CL_MEM_COPY_HOST_PTR),
                       with_number("size", addresses->bytes), with_object("data", addresses))));
    return kernel;
}

static void follow(Test *t, const MemoryKind *kind, bool is_listed)
{
    Object *first = usm_copy(t, kind, UINTS(1, 2)), *second = usm_copy(t, kind, UINTS(3, 4));
    Kernel *kernel = follower_of(t, first, second);
    call(t, OPENCL("clSetKernelExecInfo", with_object("kernel", kernel->object),
                   is_listed ? with_constant("name", CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL)
                             : with_number("name", kind->indirect_access),
                   is_listed ? with_list("value", first, second)
                             : with_data("value", UINTS(CL_TRUE))));
    launch_items(t, kernel, 2);
    expect_usm(t, "The first allocation", first, UINTS(1, 102));
    expect_usm(t, "The second allocation", second, UINTS(3, 104));
}

static void by_list(Test *t, const void *kind)
{
    follow(t, kind, true);
}

static void by_flag(Test *t, const void *kind)
{
    follow(t, kind, false);
}

static void usm_in_kernels(Test *t)
{
    require_usm(t);
    t->shared_program = build_program(t, "extension_steps", "");
    run_for_each_kind(t, "arguments that point into the middle", into_the_middle);
    run_for_each_kind(t, "a constant argument, then NULL, then a buffer", as_constants);
    run_part(t, "Host memory: the host's own loads and stores", from_the_host,
             memory_kind(HOST_MEMORY));
    run_part(t, "Shared memory: the host's own loads and stores", from_the_host,
             memory_kind(SHARED_MEMORY));
    run_for_each_kind(t, "indirect access by a list", by_list);
    run_for_each_kind(t, "indirect access by a flag", by_flag);
}

static void list_before_guard_page(Test *t, Argument name, Object *memory)
{
    Kernel *kernel = kernel_of(t, shared_program(t), "add_step");
    /* A mapping of such a buffer is the host's own memory, with the page behind it. */
    Buffer *guarded = buffer_before_guard_page(t, fill(TYPE_UCHAR, sizeof(void *), 0));
    Object *list = call(
        t, OPENCL("clEnqueueMapBuffer", with_object("object", guarded), with_flag("blocking", true),
                  with_constant("map_flags", CL_MAP_WRITE), with_number("size", sizeof(void *))));
    call(t, OPENCL("store_size", with_object("list", list), with_number("index", 0),
                   with_worked_out(t, "value", address_of(memory))));
    expect_of_next_call(t, (Expectation){.allowed = CODES(CL_SUCCESS)});
    call(t, OPENCL("clSetKernelExecInfo", with_object("kernel", kernel->object), name,
                   with_object("value", list), with_number("value_bytes", sizeof(void *))));
    await(t, call(t, OPENCL("clEnqueueUnmapMemObject", with_object("object", guarded),
                            with_object("mapping", list))));
}

static void usm_list(Test *t, const void *kind)
{
    list_before_guard_page(t, with_constant("name", CL_KERNEL_EXEC_INFO_USM_PTRS_INTEL),
                           allocated(t, allocation_of(t, kind, 64)));
}

static void svm_list(Test *t, const void *unused)
{
    (void)unused;
    require_that(t, device_number(t, CL_DEVICE_SVM_CAPABILITIES, TYPE_ULONG),
                 "The device has no SVM.");
    Object *memory = call(t, OPENCL("clSVMAlloc", with_constant("flags", CL_MEM_READ_WRITE),
                                    with_number("size", 64)));
    require_that(t, address_of(memory), "The driver gave no SVM.");
    release_with(memory, "clSVMFree");
    list_before_guard_page(t, with_constant("name", CL_KERNEL_EXEC_INFO_SVM_PTRS), memory);
}

static void lists_at_page_end(Test *t)
{
    require_version(t, 200);
    t->shared_program = build_program(t, "extension_steps", "");
    run_part(t, "A list of USM pointers", usm_list, memory_kind(DEVICE_MEMORY));
    run_part(t, "A list of SVM pointers", svm_list, NULL);
}

static const Case cases[] = {
    {"extension/usm-in-kernels",
     .asks = "Does a kernel reach unified shared memory by any pointer into it, given or found?",
     .story = "SYCL and HIP programs pass pointers into the middle of allocations, and in structs.",
     .source = "The text of cl_intel_unified_shared_memory", .rule = RULE_USM_ACCESS,
     .run = usm_in_kernels},
    {"extension/pointer-list-at-page-end",
     .asks = "Does clSetKernelExecInfo read no further than the list of pointers that it is given?",
     .story = "A driver read past the end of the list, whose size is in bytes.",
     .source = "PoCL, 2026: https://github.com/pocl/pocl/pull/2188", .rule = RULE_GEN_VALID,
     .run = lists_at_page_end},
};
