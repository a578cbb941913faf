#include "harness/errors.h"
#include "usm.h"

enum { BYTES = 1024 };

static Call valid_host_allocation(Test *t)
{
    return allocation_of(t, memory_kind(HOST_MEMORY), BYTES);
}

static Call valid_device_allocation(Test *t)
{
    return allocation_of(t, memory_kind(DEVICE_MEMORY), BYTES);
}

static Call valid_shared_allocation(Test *t)
{
    return allocation_of(t, memory_kind(SHARED_MEMORY), BYTES);
}

static void free_later(Test *t, const Call *request, Object *made)
{
    (void)t;
    (void)request;
    release_with(made, "clMemFreeINTEL");
}

static Number above_the_limit(Test *t)
{
    return with_operand(t, device_number(t, CL_DEVICE_MAX_MEM_ALLOC_SIZE, TYPE_ULONG), "+", 1);
}

/* The flags for a first placement, which older headers lack. */
enum { ON_THE_DEVICE = 1 << 1, ON_THE_HOST = 1 << 2 };

/* clang-format off */
#define ALLOCATION_ROWS \
    {"The size is 0", {NUMBER("size", 0)}, {CL_INVALID_BUFFER_SIZE}}, \
    {"The size is above the device's limit", {WORKED_OUT("size", above_the_limit)}, \
     {CL_INVALID_BUFFER_SIZE}}, \
    {"The alignment is no power of two", {NUMBER("alignment", 24)}, {CL_INVALID_VALUE}}, \
    {"The alignment is above the largest type's size", {NUMBER("alignment", 4096)}, \
     {CL_INVALID_VALUE}}, \
    {"A property has an unknown name", {PROPERTIES("properties", 0x7FFF, 1)}, {CL_INVALID_PROPERTY}}, \
    {"A flag is unknown", {PROPERTIES("properties", CL_MEM_ALLOC_FLAGS_INTEL, 1 << 30)}, \
     {CL_INVALID_PROPERTY}}, \
    {"A property comes twice", \
     {PROPERTIES("properties", CL_MEM_ALLOC_FLAGS_INTEL, 0, CL_MEM_ALLOC_FLAGS_INTEL, 0)}, \
     {CL_INVALID_PROPERTY}}
/* clang-format on */

static const ErrorRow unshared_rows[] = {
    ALLOCATION_ROWS,
    {"A first placement is asked for",
     {PROPERTIES("properties", CL_MEM_ALLOC_FLAGS_INTEL, ON_THE_HOST)},
     {CL_INVALID_PROPERTY}},
};

static const ErrorRow shared_rows[] = {
    ALLOCATION_ROWS,
    {"Both first placements are asked for",
     {PROPERTIES("properties", CL_MEM_ALLOC_FLAGS_INTEL, ON_THE_DEVICE | ON_THE_HOST)},
     {CL_INVALID_PROPERTY}},
};

static const LeftOut allocation_left_out[] = {
    {"The context or the device is invalid", "A loader may find the driver by it"},
    {"The device has no such memory", "There is no valid call to start from"},
};

static Object *device_memory(Test *t)
{
    return allocated(t, valid_device_allocation(t));
}

/* The allocation is left behind where the call fails: a wrong success may have freed it. */
static Call valid_free(Test *t)
{
    return kept_call(
        t, OPENCL("clMemFreeINTEL", with_object("object", call(t, valid_device_allocation(t)))));
}

static Call valid_blocking_free(Test *t)
{
    Call request = valid_free(t);
    request.name = "clMemBlockingFreeINTEL";
    return request;
}

static const ErrorRow free_rows[] = {
    {"The pointer is into the middle", {NUMBER("object_offset", 128)}, {CL_INVALID_VALUE}},
};

static const LeftOut handle_left_out[] = {
    {"The first handle is invalid", "A loader may find the driver by it"},
};

static Call valid_query(Test *t)
{
    return kept_call(t, OPENCL("clGetMemAllocInfoINTEL", with_object("pointer", device_memory(t)),
                               with_query(CL_MEM_ALLOC_SIZE_INTEL), with_room(TYPE_SIZE, 1)));
}

static const ErrorRow query_rows[] = {
    {"The name is unknown", {NUMBER("query_value", 0x7FFF)}, {CL_INVALID_VALUE}},
    {"The room is too small", {NUMBER("room_bytes", 1)}, {CL_INVALID_VALUE}},
};

static Call valid_argument(Test *t)
{
    Object *memory = device_memory(t);
    Kernel *kernel = kernel_of(t, shared_program(t), "add_step");
    return kept_call(t,
                     OPENCL("clSetKernelArgMemPointerINTEL", with_object("kernel", kernel->object),
                            with_object("pointer", memory)));
}

static const ErrorRow argument_rows[] = {
    {"The index is past the last argument", {NUMBER("index", 2)}, {CL_INVALID_ARG_INDEX}},
    {"The argument is no pointer",
     {NUMBER("index", 1)},
     {CL_INVALID_ARG_VALUE, CL_INVALID_ARG_INDEX},
     .is_loose = true},
};

static Call valid_fill(Test *t)
{
    return kept_call(t, OPENCL("clEnqueueMemFillINTEL", with_object("pointer", device_memory(t)),
                               with_data("pattern", fill(TYPE_UCHAR, 256, 1)),
                               with_number("pattern_bytes", 4), with_number("size", 12)));
}

static const ErrorRow fill_rows[] = {
    {"The pointer is NULL", {NONE("pointer")}, {CL_INVALID_VALUE}},
    {"The pointer is not aligned to the pattern",
     {NUMBER("pointer_offset", 2)},
     {CL_INVALID_VALUE}},
    {"The pattern is NULL", {NONE("pattern")}, {CL_INVALID_VALUE}},
    {"The pattern's size is 0", {NUMBER("pattern_bytes", 0)}, {CL_INVALID_VALUE}},
    {"The pattern's size is 3", {NUMBER("pattern_bytes", 3)}, {CL_INVALID_VALUE}},
    {"The pattern is above the largest type's size",
     {NUMBER("pattern_bytes", 256), NUMBER("size", 256)},
     {CL_INVALID_VALUE}},
    {"The size is no multiple of the pattern's", {NUMBER("size", 10)}, {CL_INVALID_VALUE}},
    WAIT_LIST_ROWS,
};

static Call valid_copy(Test *t)
{
    Object *source = device_memory(t), *target = device_memory(t);
    return kept_call(t, OPENCL("clEnqueueMemcpyINTEL", with_object("target", target),
                               with_object("data", source), with_number("size", 16)));
}

static const ErrorRow copy_rows[] = {
    {"The target is NULL", {NONE("target")}, {CL_INVALID_VALUE}},
    {"The source is NULL", {NONE("data")}, {CL_INVALID_VALUE}},
    {"The target starts within the source",
     {SAME_AS("target", "data"), NUMBER("target_offset", 15)},
     {CL_MEM_COPY_OVERLAP}},
    {"The source starts within the target",
     {SAME_AS("target", "data"), NUMBER("data_offset", 15)},
     {CL_MEM_COPY_OVERLAP}},
    WAIT_LIST_ROWS,
};

static const LeftOut copy_left_out[] = {
    {"The queue is invalid", "A loader may find the driver by it"},
    {"A blocking copy waits for a failed event",
     "What follows a failed event is the driver's choice"},
};

static Call valid_migration(Test *t)
{
    return kept_call(t, OPENCL("clEnqueueMigrateMemINTEL",
                               with_object("pointer", allocated(t, valid_shared_allocation(t))),
                               with_number("size", BYTES),
                               with_constant("migration_flags", CL_MIGRATE_MEM_OBJECT_HOST)));
}

static const ErrorRow migration_rows[] = {
    {"A flag is unknown", {NUMBER("migration_flags", 1 << 30)}, {CL_INVALID_VALUE}},
    WAIT_LIST_ROWS,
};

static const Case cases[] = {
    ERROR_CASE(clHostMemAllocINTEL, unshared_rows, SUBJECT(valid_host_allocation, NULL, free_later),
               LEAVING_OUT(allocation_left_out)),
    ERROR_CASE(clDeviceMemAllocINTEL, unshared_rows,
               SUBJECT(valid_device_allocation, NULL, free_later),
               LEAVING_OUT(allocation_left_out)),
    ERROR_CASE(clSharedMemAllocINTEL, shared_rows,
               SUBJECT(valid_shared_allocation, NULL, free_later),
               LEAVING_OUT(allocation_left_out)),
    ERROR_CASE(clMemFreeINTEL, free_rows, valid_free, LEAVING_OUT(handle_left_out)),
    ERROR_CASE(clMemBlockingFreeINTEL, free_rows, valid_blocking_free,
               LEAVING_OUT(handle_left_out)),
    ERROR_CASE(clGetMemAllocInfoINTEL, query_rows, valid_query, LEAVING_OUT(handle_left_out)),
    ERROR_CASE(clSetKernelArgMemPointerINTEL, argument_rows,
               SUBJECT(valid_argument, "extension_steps"), LEAVING_OUT(handle_left_out)),
    ERROR_CASE(clEnqueueMemFillINTEL, fill_rows, valid_fill, LEAVING_OUT(handle_left_out)),
    ERROR_CASE(clEnqueueMemcpyINTEL, copy_rows, valid_copy, LEAVING_OUT(copy_left_out)),
    ERROR_CASE(clEnqueueMigrateMemINTEL, migration_rows, valid_migration,
               LEAVING_OUT(handle_left_out)),
};
