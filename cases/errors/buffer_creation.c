/* Making buffers and sub-buffers. */
#include "image_objects.h"
#include "memory_rows.h"

static Call creation(Test *t, const char *name)
{
    return kept_call(t, OPENCL(name, with_constant("flags", CL_MEM_READ_WRITE),
                               with_number("size", SMALL_BUFFER_BYTES)));
}

static Call valid_buffer(Test *t)
{
    return creation(t, "clCreateBuffer");
}

static Call valid_buffer_with_properties(Test *t)
{
    return creation(t, "clCreateBufferWithProperties");
}

/* clang-format off */

/* Before 3.0 the limit on the size is loose: see buffer/above-allocation-limit. */
#define CREATION_ROWS \
    MEMORY_FLAG_ROWS, \
    {"A flag is only for shared virtual memory", {NUMBER("flags", CL_MEM_SVM_FINE_GRAIN_BUFFER)}, \
     {CL_INVALID_VALUE}, .since = 200}, \
    {"The size is 0", {NUMBER("size", 0)}, {CL_INVALID_BUFFER_SIZE}}, \
    {"The size is above the device's limit", {WORKED_OUT("size", above_allocation_limit)}, \
     {CL_INVALID_BUFFER_SIZE}, .since = 300}, \
    {"The size is the largest size_t", {NUMBER("size", SIZE_MAX)}, {CL_INVALID_BUFFER_SIZE}, \
     .since = 300}, \
    {"The shared virtual memory to use is smaller than the size", \
     {NUMBER("flags", CL_MEM_USE_HOST_PTR), OBJECT("data", svm_bytes), \
      NUMBER("size", HOST_BYTES + 1)}, {CL_INVALID_BUFFER_SIZE}, .since = 300}, \
    {"The shared virtual memory to copy is smaller than the size", \
     {NUMBER("flags", CL_MEM_COPY_HOST_PTR), OBJECT("data", svm_bytes), \
      NUMBER("size", HOST_BYTES + 1)}, {CL_INVALID_BUFFER_SIZE}, .since = 300}
/* clang-format on */

static const ErrorRow buffer_rows[] = {CREATION_ROWS};

static const ErrorRow property_rows[] = {
    CREATION_ROWS,
    {"A property is unknown", {PROPERTIES("properties", UNKNOWN_NAME, 1)}, {CL_INVALID_PROPERTY}},
};

static Call valid_sub_buffer(Test *t)
{
    return kept_call(t, OPENCL("clCreateSubBuffer", with_object("object", small_buffer(t)),
                               with_constant("create_type", CL_BUFFER_CREATE_TYPE_REGION),
                               with_number("size", 16)));
}

static Object *roomy_buffer(Test *t)
{
    return buffer_of_bytes(t, with_operand(t, aligned_origin(t), "*", 2));
}

static Number half_the_alignment(Test *t)
{
    Number bytes = with_operand(t, aligned_origin(t), "/", 16);
    require_that(t, bytes, "Every origin is aligned.");
    return bytes;
}

/* Aligned, and with aligned_origin() as the size, the sum is 0. */
static Number origin_that_overflows(Test *t)
{
    Number below = with_operand(t, aligned_origin(t), "-", 1);
    return combined(t, constant(SIZE_MAX, "SIZE_MAX"), "-", below);
}

/* A region that is wrong in any way is also "a value that is not valid". */
static const ErrorRow sub_buffer_rows[] = {
    {"The buffer is a sub-buffer", {OBJECT("object", small_sub_buffer)}, {CL_INVALID_MEM_OBJECT}},
    {"The buffer is an image", {OBJECT("object", small_2d_image)}, {CL_INVALID_MEM_OBJECT}},
    INHERITED_FLAG_ROWS(valid_sub_buffer, "object", CL_INVALID_VALUE),
    {"The type of creation is unknown", {NUMBER("create_type", UNKNOWN_NAME)}, {CL_INVALID_VALUE}},
    {"The region is NULL", {NONE("cl_buffer_region")}, {CL_INVALID_VALUE}},
    {"The region is larger than the buffer",
     {NUMBER("size", SMALL_BUFFER_BYTES + 1)},
     {CL_INVALID_VALUE}},
    {"The region begins past the buffer",
     {WORKED_OUT("origin", aligned_origin)},
     {CL_INVALID_VALUE}},
    {"The origin plus the size overflows",
     {WORKED_OUT("origin", origin_that_overflows), WORKED_OUT("size", aligned_origin)},
     {CL_INVALID_VALUE}},
    {"The size is 0", {NUMBER("size", 0)}, {CL_INVALID_BUFFER_SIZE, CL_INVALID_VALUE}},
    {"The origin is not aligned",
     {OBJECT("object", roomy_buffer), WORKED_OUT("origin", half_the_alignment)},
     {CL_MISALIGNED_SUB_BUFFER_OFFSET},
     .tolerated = {CL_INVALID_VALUE}},
};

static const LeftOut left_out[] = {NO_STORE};
static const LeftOut properties_left_out[] = {NO_STORE, NO_PROPERTIES};

static const Case cases[] = {
    ERROR_CASE(clCreateBuffer, buffer_rows, valid_buffer, LEAVING_OUT(left_out)),
    ERROR_CASE(clCreateBufferWithProperties, property_rows, valid_buffer_with_properties,
               LEAVING_OUT(properties_left_out)),
    ERROR_CASE(clCreateSubBuffer, sub_buffer_rows, valid_sub_buffer, LEAVING_OUT(left_out)),
};
