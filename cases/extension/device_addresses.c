/* cl_ext_buffer_device_address */
#include "extensions.h"
#include "harness/errors.h"

static Buffer *buffer_with_address(Test *t, Data contents)
{
    Number revision = revision_of(t, "cl_ext_buffer_device_address");
    require_that(t, with_operand(t, revision, ">=", CL_MAKE_VERSION(1, 0, 2)),
                 "The extension's revision is older than 1.0.2.");
    return call(t,
                OPENCL("clCreateBufferWithProperties",
                       with_properties("properties", CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT, CL_TRUE, 0),
                       with_constant("flags", CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR),
                       with_number("size", data_bytes(&contents)), with_data("data", contents)));
}

static Answer addresses_of(Test *t, Buffer *memory)
{
    return answer_to(t, OPENCL("clGetMemObjectInfo", with_object("object", memory),
                               with_query(CL_MEM_DEVICE_ADDRESS_EXT), with_room(TYPE_ULONG, 1)));
}

static Call pointer_into(Test *t, Kernel *kernel, Buffer *memory, size_t offset)
{
    Number address = with_operand(t, answer_value(addresses_of(t, memory), 0), "+", offset);
    return kept_call(t,
                     OPENCL("clSetKernelArgDevicePointerEXT", with_object("kernel", kernel->object),
                            with_worked_out(t, "address", address)));
}

static void as_an_argument(Test *t, const void *unused)
{
    (void)unused;
    Buffer *memory = buffer_with_address(t, sequence(TYPE_UINT, 6, 0, 1));
    Kernel *kernel = kernel_of(t, shared_program(t), "add_step");
    call(t, pointer_into(t, kernel, memory, 12));
    set_value(t, kernel, 1, UINTS(100));
    launch(t, kernel, (Geometry){.global = RANGE(2), .local = RANGE(1)});
    expect_data(t, "The buffer", memory, UINTS(0, 1, 2, 109, 112, 5));
}

static void found_in_memory(Test *t, const void *unused)
{
    (void)unused;
    require_that(t, with_operand(t, device_number(t, CL_DEVICE_ADDRESS_BITS, TYPE_UINT), "==", 64),
                 "The device's pointers are not 64 bits wide.");
    Buffer *memory = buffer_with_address(t, UINTS(1, 2));
    const Object *address = addresses_of(t, memory).object;
    Kernel *kernel = kernel_of(t, shared_program(t), "follow_pointers");
    set_buffer(
        t, kernel, 0,
        call(t, OPENCL("clCreateBuffer", with_constant("flags", CL_MEM_COPY_HOST_PTR),
                       with_number("size", sizeof(cl_ulong)), with_object("data", address))));
    call(t, OPENCL("clSetKernelExecInfo", with_object("kernel", kernel->object),
                   with_constant("name", CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT),
                   with_object("value", address), with_number("value_bytes", sizeof(cl_ulong))));
    launch(t, kernel, (Geometry){.global = RANGE(1), .local = RANGE(1)});
    expect_data(t, "The buffer", memory, UINTS(1, 102));
}

static void device_addresses(Test *t)
{
    require_extension(t, "cl_ext_buffer_device_address");
    t->shared_program = build_program(t, "extension_steps", "");
    run_part(t, "An argument that points into the middle", as_an_argument, NULL);
    run_part(t, "A pointer that the kernel finds in memory", found_in_memory, NULL);
}

static Call valid_argument(Test *t)
{
    Buffer *memory = buffer_with_address(t, UINTS(0));
    return pointer_into(t, kernel_of(t, shared_program(t), "add_step"), memory, 0);
}

static const ErrorRow argument_rows[] = {
    {"The index is past the last argument", {NUMBER("index", 2)}, {CL_INVALID_ARG_INDEX}},
    {"The argument is no pointer", {NUMBER("index", 1)}, {CL_INVALID_ARG_INDEX}, .since = 310},
};

static const LeftOut left_out[] = {
    {"The kernel is invalid", "A loader may find the driver by it"},
    {"No device has the extension", "There is no valid call to start from"},
};

static const Case cases[] = {
    {"extension/device-addresses",
     .asks = "Does a kernel reach a buffer by its device address, given or found in memory?",
     .story = "HIP programs keep pointers inside their data, also on devices without SVM.",
     .source = "The text of cl_ext_buffer_device_address", .rule = RULE_EXT_LISTED,
     .run = device_addresses},
    ERROR_CASE(clSetKernelArgDevicePointerEXT, argument_rows,
               SUBJECT(valid_argument, "extension_steps"), LEAVING_OUT(left_out)),
};
