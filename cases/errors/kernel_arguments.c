#include "kernel_arguments.h"

/* The value is long enough for any size that a row gives. An "object" takes its place. */
static Call valid_argument(Test *t)
{
    /* A wrong argument stays with its kernel, which is never launched. */
    t->distrusts_acceptance = false;
    return kept_call(t,
                     OPENCL("clSetKernelArg", with_object("kernel", shared_kernel(t, "take_plain")),
                            with_number("index", SCALAR), with_data("value", fill(TYPE_UINT, 8, 0)),
                            with_number("argument_size", 4)));
}

/* So that a driver which takes the size at its word reads no stray memory. */
static void give_two_buffers(Test *t, Call *request)
{
    Object *handle = small_buffer(t);
    change_argument(t, request, with_list("value", handle, handle));
}

/* clang-format off */
#define BYTES(parameter, size) NUMBER("index", parameter), NUMBER("argument_size", size)
#define HANDLE(parameter, maker) BYTES(parameter, sizeof(void *)), OBJECT("object", maker)
#define NULL_HANDLE(parameter) BYTES(parameter, sizeof(void *)), NONE("object")
#define NULL_VALUE(parameter) BYTES(parameter, sizeof(void *)), NONE("value")
#define OF(function) OBJECT("kernel", function)
/* Before 3.1, both conditions cover a memory object that does not fit its parameter. */
#define UNFIT {CL_INVALID_MEM_OBJECT, CL_INVALID_ARG_VALUE}
#define MISMATCH(name, parameter, maker) {name, {OF(take_each_image), HANDLE(parameter, maker)}, UNFIT}
/* clang-format on */

static const ErrorRow rows[] = {
    {"The index is the number of parameters",
     {NUMBER("index", PLAIN_COUNT)},
     {CL_INVALID_ARG_INDEX}},
    {"The index is the largest there is", {NUMBER("index", UINT32_MAX)}, {CL_INVALID_ARG_INDEX}},

    {"A uint gets no bytes", {BYTES(SCALAR, 0)}, {CL_INVALID_ARG_SIZE}},
    {"A uchar gets 4 bytes", {BYTES(NARROW, 4)}, {CL_INVALID_ARG_SIZE}},
    {"A float gets 8 bytes", {BYTES(REAL, 8)}, {CL_INVALID_ARG_SIZE}},
    {"A ulong gets 4 bytes", {OF(take_wide), BYTES(WIDE, 4)}, {CL_INVALID_ARG_SIZE}},
    {"A uint3 gets 12 bytes", {OF(take_wide), BYTES(TRIPLE, 12)}, {CL_INVALID_ARG_SIZE}},
    {"A uint4 gets 8 bytes", {BYTES(VECTOR, 8)}, {CL_INVALID_ARG_SIZE}},
    {"A struct comes without its padding", {BYTES(STRUCTURE, 5)}, {CL_INVALID_ARG_SIZE}},
    {"A struct gets twice its size", {BYTES(STRUCTURE, 16)}, {CL_INVALID_ARG_SIZE}},
    {"An unused uint gets 8 bytes", {BYTES(UNUSED, 8)}, {CL_INVALID_ARG_SIZE}},
    /* 3.1 no longer lists a value that is invalid in general. */
    {"A uint's value is NULL", {NONE("value")}, {CL_INVALID_ARG_VALUE}, .until = 300},
    {"A struct's value is NULL",
     {BYTES(STRUCTURE, 8), NONE("value")},
     {CL_INVALID_ARG_VALUE},
     .until = 300},
    {"A local pointer gets a value", {BYTES(LOCAL, 16)}, {CL_INVALID_ARG_VALUE}, .until = 300},
    {"A local pointer gets a buffer",
     {HANDLE(LOCAL, small_buffer)},
     {CL_INVALID_ARG_VALUE, CL_INVALID_MEM_OBJECT},
     .until = 300},

    {"A buffer's size is 0",
     {BYTES(GLOBAL, 0), OBJECT("object", small_buffer)},
     {CL_INVALID_ARG_SIZE}},
    {"A buffer's size is less than a handle's",
     {BYTES(CONSTANT, 2), OBJECT("object", small_buffer)},
     {CL_INVALID_ARG_SIZE}},
    {"A buffer's size is that of two handles",
     {BYTES(GLOBAL, 2 * sizeof(void *))},
     {CL_INVALID_ARG_SIZE},
     .prepare = give_two_buffers},
    {"The buffer is of another context",
     {HANDLE(GLOBAL, foreign_buffer)},
     {CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT},
     .since = 310},
    {"A global pointer gets an image", {HANDLE(GLOBAL, image_plane)}, UNFIT},
    {"A constant pointer gets an image", {HANDLE(CONSTANT, image_plane)}, UNFIT},
    {"A global pointer gets a pipe", {HANDLE(GLOBAL, some_pipe)}, UNFIT},

    {"An image2d_t gets a buffer", {OF(take_images), HANDLE(SOURCE, small_buffer)}, UNFIT},
    {"A write_only image2d_t gets a buffer",
     {OF(take_images), HANDLE(TARGET, small_buffer)},
     UNFIT},
    {"An image's value is NULL", {OF(take_images), NULL_VALUE(SOURCE)}, UNFIT},
    {"An image's handle is NULL", {OF(take_images), NULL_HANDLE(SOURCE)}, UNFIT},
    {"An image's size is less than a handle's",
     {OF(take_images), BYTES(SOURCE, 2), OBJECT("object", image_plane)},
     {CL_INVALID_ARG_SIZE}},
    {"A read_only image2d_t gets a write-only image",
     {OF(take_images), HANDLE(SOURCE, write_only_plane)},
     UNFIT,
     .since = 120},
    {"A write_only image2d_t gets a read-only image",
     {OF(take_images), HANDLE(TARGET, image_plane)},
     UNFIT,
     .since = 120},
    MISMATCH("An image1d_t with no qualifier gets a write-only image", ROW, write_only_row),
    MISMATCH("An image2d_array_t gets a write-only image", PLANES, write_only_planes),
    MISMATCH("A write_only image1d_t gets a read-only image", ROW_TARGET, image_row),
    MISMATCH("A write_only image2d_array_t gets a read-only image", PLANES_TARGET, image_planes),
    {"An image2d_depth_t gets a colour image", {OF(take_depths), HANDLE(0, image_plane)}, UNFIT},

    MISMATCH("An image1d_t gets a buffer", ROW, small_buffer),
    MISMATCH("An image1d_t gets a 1D image buffer", ROW, image_view),
    MISMATCH("An image1d_t gets a 1D array", ROW, image_rows),
    MISMATCH("An image1d_t gets a 2D image", ROW, image_plane),
    MISMATCH("An image1d_t gets a 2D array", ROW, image_planes),
    MISMATCH("An image1d_t gets a 3D image", ROW, image_volume),
    MISMATCH("An image1d_buffer_t gets a buffer", VIEW, small_buffer),
    MISMATCH("An image1d_buffer_t gets a 1D image", VIEW, image_row),
    MISMATCH("An image1d_buffer_t gets a 1D array", VIEW, image_rows),
    MISMATCH("An image1d_buffer_t gets a 2D image", VIEW, image_plane),
    MISMATCH("An image1d_buffer_t gets a 2D array", VIEW, image_planes),
    MISMATCH("An image1d_buffer_t gets a 3D image", VIEW, image_volume),
    MISMATCH("An image1d_array_t gets a buffer", ROWS, small_buffer),
    MISMATCH("An image1d_array_t gets a 1D image", ROWS, image_row),
    MISMATCH("An image1d_array_t gets a 1D image buffer", ROWS, image_view),
    MISMATCH("An image1d_array_t gets a 2D image", ROWS, image_plane),
    MISMATCH("An image1d_array_t gets a 2D array", ROWS, image_planes),
    MISMATCH("An image1d_array_t gets a 3D image", ROWS, image_volume),
    MISMATCH("An image2d_t gets a 1D image", PLANE, image_row),
    MISMATCH("An image2d_t gets a 1D image buffer", PLANE, image_view),
    MISMATCH("An image2d_t gets a 1D array", PLANE, image_rows),
    MISMATCH("An image2d_t gets a 2D array", PLANE, image_planes),
    MISMATCH("An image2d_t gets a 3D image", PLANE, image_volume),
    MISMATCH("An image2d_array_t gets a buffer", PLANES, small_buffer),
    MISMATCH("An image2d_array_t gets a 1D image", PLANES, image_row),
    MISMATCH("An image2d_array_t gets a 1D image buffer", PLANES, image_view),
    MISMATCH("An image2d_array_t gets a 1D array", PLANES, image_rows),
    MISMATCH("An image2d_array_t gets a 2D image", PLANES, image_plane),
    MISMATCH("An image2d_array_t gets a 3D image", PLANES, image_volume),
    MISMATCH("An image3d_t gets a buffer", VOLUME, small_buffer),
    MISMATCH("An image3d_t gets a 1D image", VOLUME, image_row),
    MISMATCH("An image3d_t gets a 1D image buffer", VOLUME, image_view),
    MISMATCH("An image3d_t gets a 1D array", VOLUME, image_rows),
    MISMATCH("An image3d_t gets a 2D image", VOLUME, image_plane),
    MISMATCH("An image3d_t gets a 2D array", VOLUME, image_planes),

    {"A sampler's value is NULL",
     {OF(take_images), NULL_VALUE(SAMPLER)},
     {CL_INVALID_SAMPLER, CL_INVALID_ARG_VALUE}},
    {"A sampler's handle is NULL",
     {OF(take_images), NULL_HANDLE(SAMPLER)},
     {CL_INVALID_SAMPLER, CL_INVALID_ARG_VALUE}},
    {"A sampler's size is less than a handle's",
     {OF(take_images), BYTES(SAMPLER, 2), OBJECT("object", some_sampler)},
     {CL_INVALID_ARG_SIZE}},
    {"The sampler is of another context",
     {OF(take_images), HANDLE(SAMPLER, foreign_sampler)},
     {CL_INVALID_CONTEXT},
     .tolerated = {CL_INVALID_SAMPLER},
     .since = 310},

    {"A pipe gets a buffer", {OF(take_pipe), HANDLE(0, small_buffer)}, UNFIT},
    {"A pipe's handle is NULL", {OF(take_pipe), NULL_HANDLE(0)}, UNFIT},
    {"A pipe's size is less than a handle's",
     {OF(take_pipe), BYTES(0, 2), OBJECT("object", some_pipe)},
     {CL_INVALID_ARG_SIZE}},
    {"A queue_t gets a queue on the host",
     {OF(take_queue), HANDLE(0, the_queue)},
     {CL_INVALID_DEVICE_QUEUE, CL_INVALID_ARG_VALUE}},
    {"A queue's handle is NULL",
     {OF(take_queue), NULL_HANDLE(0)},
     {CL_INVALID_DEVICE_QUEUE, CL_INVALID_ARG_VALUE}},
    {"A queue's size is less than a handle's",
     {OF(take_queue), BYTES(0, 2), OBJECT("object", default_device_queue)},
     {CL_INVALID_ARG_SIZE}},

    /* The text gives these a code, but a driver need not be able to tell what a handle is of. */
    {"A sampler_t gets a buffer",
     {OF(take_images), HANDLE(SAMPLER, small_buffer)},
     {CL_INVALID_SAMPLER, CL_INVALID_ARG_VALUE},
     .is_loose = true},
    {"A global pointer gets a sampler", {HANDLE(GLOBAL, some_sampler)}, UNFIT, .is_loose = true},
};

static const LeftOut left_out[] = {
    {"A local pointer gets no bytes", "Covered by local-memory/local-arg-size-zero."},
    {"A size exceeds a restriction of the language",
     "OpenCL C cannot state one. It takes a SPIR-V module with MaxByteOffset."},
};

static const Case cases[] = {
    ERROR_CASE(clSetKernelArg, rows, SUBJECT(valid_argument, "error_parameters"),
               LEAVING_OUT(left_out)),
};
