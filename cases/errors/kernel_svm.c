#include "program_states.h"

/* The parameters of error_subject. */
enum { GLOBAL, SCALAR, LOCAL, UNUSED, PARAMETER_COUNT };

static Number svm_capabilities(Test *t)
{
    require_version(t, 200);
    return device_number(t, CL_DEVICE_SVM_CAPABILITIES, TYPE_ULONG);
}

static Object *shared_memory(Test *t)
{
    require_that(t, svm_capabilities(t), "The device has no SVM.");
    Object *memory = call(t, OPENCL("clSVMAlloc", with_number("flags", CL_MEM_READ_WRITE),
                                    with_number("size", SMALL_BUFFER_BYTES)));
    require_that(t, address_of(memory), "The driver has no memory to share.");
    release_with(memory, "clSVMFree");
    return memory;
}

static Object *subject_kernel(Test *t)
{
    /* A wrong setting stays with its kernel, which is never launched. */
    t->distrusts_acceptance = false;
    return call(t, OPENCL("clCreateKernel", with_object("program", shared_program(t)),
                          with_text("name", SUBJECT_KERNEL)));
}

static Call setting_of_pointer(Test *t, const Object *pointer)
{
    return kept_call(t, OPENCL("clSetKernelArgSVMPointer", with_object("kernel", subject_kernel(t)),
                               with_number("index", GLOBAL), with_object("pointer", pointer)));
}

static Call valid_pointer(Test *t)
{
    return setting_of_pointer(t, shared_memory(t));
}

static Call pointer_without_svm(Test *t)
{
    require_lack(t, svm_capabilities(t), "SVM");
    return setting_of_pointer(t, NULL);
}

static const ErrorRow pointer_rows[] = {
    {"The index is the number of parameters",
     {NUMBER("index", PARAMETER_COUNT)},
     {CL_INVALID_ARG_INDEX}},
    {"The index is the largest there is", {NUMBER("index", UINT32_MAX)}, {CL_INVALID_ARG_INDEX}},
    /* The text forbids these, and does not say which error they are. */
    {"The parameter is a uint",
     {NUMBER("index", SCALAR)},
     {CL_INVALID_ARG_VALUE, CL_INVALID_ARG_INDEX},
     .is_loose = true},
    {"The parameter is a local pointer",
     {NUMBER("index", LOCAL)},
     {CL_INVALID_ARG_VALUE, CL_INVALID_ARG_INDEX},
     .is_loose = true},
    {"The device has no SVM", .codes = {CL_INVALID_OPERATION}, .since = 300,
     .instead = pointer_without_svm},
};

static Call setting_of_pointers(Test *t, Object *pointer)
{
    return kept_call(t, OPENCL("clSetKernelExecInfo", with_object("kernel", subject_kernel(t)),
                               with_constant("name", CL_KERNEL_EXEC_INFO_SVM_PTRS),
                               with_list("value", pointer, pointer)));
}

static Call valid_information(Test *t)
{
    return setting_of_pointers(t, shared_memory(t));
}

static Call information_without_svm(Test *t)
{
    require_lack(t, svm_capabilities(t), "SVM");
    return setting_of_pointers(t, NULL);
}

static Call setting_of_flag(Test *t, cl_bool flag)
{
    return kept_call(t, OPENCL("clSetKernelExecInfo", with_object("kernel", subject_kernel(t)),
                               with_constant("name", CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM),
                               with_data("value", UINTS(flag, 0)),
                               with_number("value_bytes", sizeof flag)));
}

static Call valid_flag(Test *t)
{
    require_that(t, svm_capabilities(t), "The device has no SVM.");
    return setting_of_flag(t, CL_FALSE);
}

static Call flag_without_system_svm(Test *t)
{
    require_lack(t, with_operand(t, svm_capabilities(t), "&", CL_DEVICE_SVM_FINE_GRAIN_SYSTEM),
                 "system SVM");
    return setting_of_flag(t, CL_TRUE);
}

static const ErrorRow information_rows[] = {
    {"The name is unknown", {NUMBER("name", CL_KERNEL_FUNCTION_NAME)}, {CL_INVALID_VALUE}},
    {"The pointers are NULL, and their size is not 0",
     {NONE("value"), NUMBER("value_bytes", sizeof(void *))},
     {CL_INVALID_VALUE}},
    {"The size is no multiple of a pointer's",
     {NUMBER("value_bytes", sizeof(void *) + 1)},
     {CL_INVALID_VALUE}},
    {"The flag is NULL", {NONE("value")}, {CL_INVALID_VALUE}, .instead = valid_flag},
    {"The flag has 1 byte", {NUMBER("value_bytes", 1)}, {CL_INVALID_VALUE}, .instead = valid_flag},
    {"The flag has 8 bytes", {NUMBER("value_bytes", 8)}, {CL_INVALID_VALUE}, .instead = valid_flag},
    {"The device has no system SVM", .codes = {CL_INVALID_OPERATION},
     .instead = flag_without_system_svm},
    {"The device has no SVM", .codes = {CL_INVALID_OPERATION}, .since = 300,
     .instead = information_without_svm},
};

static const Case cases[] = {
    ERROR_CASE(clSetKernelArgSVMPointer, pointer_rows, SUBJECT(valid_pointer, SUBJECT_FILE),
               NOTHING_LEFT_OUT),
    ERROR_CASE(clSetKernelExecInfo, information_rows, SUBJECT(valid_information, SUBJECT_FILE),
               NOTHING_LEFT_OUT),
};
