#include "device_features.h"

static Number runs_native_kernels(Test *t)
{
    Number capabilities = device_number(t, CL_DEVICE_EXECUTION_CAPABILITIES, TYPE_ULONG);
    return with_operand(t, capabilities, "&", CL_EXEC_NATIVE_KERNEL);
}

static Call native_call(Test *t)
{
    return kept_call(t,
                     OPENCL("clEnqueueNativeKernel", with_function("function", "idle_natively")));
}

static Call without_arguments(Test *t)
{
    require_that(t, runs_native_kernels(t), "The device runs no native kernels.");
    return native_call(t);
}

static Call without_support(Test *t)
{
    require_lack(t, runs_native_kernels(t), "native kernels");
    return native_call(t);
}

static Call passing(Test *t, Object *(*make)(Test *t))
{
    Call request = without_arguments(t);
    Object *memory = make(t);
    Buffer *block = HOST_LIST(t, address_of(memory));
    change_argument(t, &request, with_object("data", block));
    change_argument(t, &request, with_number("data_bytes", sizeof(cl_mem)));
    change_argument(t, &request, with_list("objects", memory));
    change_argument(t, &request, with_list("places", block));
    return request;
}

static Call valid_native(Test *t)
{
    return passing(t, small_buffer);
}

static Object *small_image(Test *t)
{
    return image_2d(t, (cl_image_format){CL_RGBA, CL_UNORM_INT8}, 2, 2, fill(TYPE_UCHAR, 16, 0));
}

static Call passing_an_image(Test *t)
{
    return passing(t, small_image);
}

static const ErrorRow rows[] = {
    {"The function is NULL", {NONE("function")}, {CL_INVALID_VALUE}},
    {"The arguments are NULL, and their size is not 0",
     {NUMBER("data_bytes", 8)},
     {CL_INVALID_VALUE},
     .instead = without_arguments},
    {"The arguments are NULL, and there is a buffer",
     {NONE("data"), NUMBER("data_bytes", 0)},
     {CL_INVALID_VALUE}},
    {"There are arguments, and their size is 0",
     {OBJECT("data", some_memory)},
     {CL_INVALID_VALUE},
     .instead = without_arguments},
    {"The buffers are NULL, and their count is not 0",
     {NONE("objects"), NUMBER("objects_length", 1)},
     {CL_INVALID_VALUE}},
    {"The buffers have no places", {NONE("places")}, {CL_INVALID_VALUE}},
    {"There are buffers, and their count is 0",
     {NONE("places"), NUMBER("objects_length", 0)},
     {CL_INVALID_VALUE}},
    {"There are places, and no buffers", {NONE("objects")}, {CL_INVALID_VALUE}},
    {"A buffer is an image", .codes = {CL_INVALID_MEM_OBJECT}, .instead = passing_an_image},
    {"The device runs no native kernels", .codes = {CL_INVALID_OPERATION},
     .instead = without_support},
    WAIT_LIST_ROWS,
};

static const LeftOut left_out[] = {
    {"A buffer's memory cannot be allocated", "No program can bring that about safely."},
    {"An argument is SVM that the device lacks", "A driver cannot tell pointers from other bytes."},
};

static const Case cases[] = {
    ERROR_CASE(clEnqueueNativeKernel, rows, valid_native, LEAVING_OUT(left_out)),
};
