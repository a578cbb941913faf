/* Copying between images, and between an image and a buffer. */
#include "image_rows.h"

static Call copy_between(Test *t, const char *name, Object *(*source)(Test *t),
                         Object *(*target)(Test *t))
{
    Object *from = source(t), *to = target(t);
    return kept_call(t, OPENCL(name, with_object("object", from), with_object("target", to),
                               with_sizes("from", RANGE(0, 0, 0)), with_sizes("to", RANGE(0, 0, 0)),
                               with_sizes("region", RANGE(2, 1, 1))));
}

static Call valid_copy(Test *t)
{
    return copy_between(t, "clEnqueueCopyImage", small_2d_image, small_2d_image);
}

static Object *image_of_integers(Test *t)
{
    return small_image_with(t, CL_MEM_OBJECT_IMAGE2D,
                            with_constant("channel_type", CL_UNSIGNED_INT8));
}

static Object *image_of_wider_pixels(Test *t)
{
    return small_image_with(t, CL_MEM_OBJECT_IMAGE2D,
                            with_constant("channel_type", CL_UNORM_INT16));
}

static Object *image_in_another_order(Test *t)
{
    require(t, !device(t)->is_embedded, "An embedded device need not have CL_BGRA.");
    return small_image_with(t, CL_MEM_OBJECT_IMAGE2D, with_constant("channel_order", CL_BGRA));
}

/* clang-format off */
#define OVERLAP_ROW(condition, image, origin, x, y, z, height, depth) \
    {condition, {OBJECT("object", image), SAME_AS("target", "object"), SIZES(origin, x, y, z), \
                 SIZES("region", 2, height, depth)}, {CL_MEM_COPY_OVERLAP}}
/* clang-format on */

static const ErrorRow copy_rows[] = {
    IMAGE_ROWS("The source", "object", "from"),
    IMAGE_ROWS("The target", "target", "to"),
    IMAGE_REGION_ROWS("object"),
    {"The channel types differ", {OBJECT("target", image_of_integers)}, {CL_IMAGE_FORMAT_MISMATCH}},
    {"The channel types differ in size",
     {OBJECT("target", image_of_wider_pixels)},
     {CL_IMAGE_FORMAT_MISMATCH}},
    {"The channel orders differ",
     {OBJECT("target", image_in_another_order)},
     {CL_IMAGE_FORMAT_MISMATCH}},
    {"The regions are the same", {SAME_AS("target", "object")}, {CL_MEM_COPY_OVERLAP}},
    OVERLAP_ROW("The regions share a pixel of a 1D image", small_1d_image, "to", 1, 0, 0, 1, 1),
    OVERLAP_ROW("The regions share a pixel of a 1D array", small_1d_array, "from", 1, 1, 0, 2, 1),
    OVERLAP_ROW("The regions share a pixel of a 2D image", small_2d_image, "to", 1, 1, 0, 2, 1),
    OVERLAP_ROW("The regions share a pixel of a 2D array", small_2d_array, "from", 1, 1, 1, 2, 2),
    OVERLAP_ROW("The regions share a pixel of a 3D image", small_3d_image, "to", 1, 1, 1, 2, 2),
    WAIT_LIST_ROWS,
};

static Call valid_copy_to_buffer(Test *t)
{
    return copy_between(t, "clEnqueueCopyImageToBuffer", small_2d_image, small_buffer);
}

static Call valid_copy_to_image(Test *t)
{
    return copy_between(t, "clEnqueueCopyBufferToImage", small_buffer, small_2d_image);
}

static Object *image_of_the_buffer(Test *t, const Call *request, const char *key)
{
    Object *store = find_argument(request, key)->objects[0];
    return small_image_with(t, CL_MEM_OBJECT_IMAGE1D_BUFFER, with_object("buffer", store));
}

static void make_source_of_target(Test *t, Call *request)
{
    change_argument(t, request, with_object("object", image_of_the_buffer(t, request, "target")));
}

static void make_target_of_source(Test *t, Call *request)
{
    change_argument(t, request, with_object("target", image_of_the_buffer(t, request, "object")));
}

/* clang-format off */
#define BUFFER_SIDE_ROWS(noun, key, offset) \
    BUFFER_ROWS(noun, key), \
    {noun " ends before the last pixel", {NUMBER(offset, SMALL_BUFFER_BYTES - PIXEL_BYTES)}, \
     {CL_INVALID_VALUE}}, \
    {noun " is a sub-buffer, and only its parent holds the last row", \
     {OBJECT(key, small_sub_buffer), SIZES("region", WIDTH, 3, 1)}, {CL_INVALID_VALUE}}, \
    {noun "'s offset plus the size overflows", \
     {OBJECT(key, small_sub_buffer), NUMBER(offset, SIZE_MAX - 3)}, {CL_INVALID_VALUE}}
/* clang-format on */

static const ErrorRow to_buffer_rows[] = {
    IMAGE_ROWS("The source", "object", "from"),
    BUFFER_SIDE_ROWS("The target", "target", "target_offset"),
    IMAGE_REGION_ROWS("object"),
    {"The image was made of the buffer",
     {NUMBER("target_offset", ROW_BYTES)},
     {CL_INVALID_MEM_OBJECT},
     .prepare = make_source_of_target},
    WAIT_LIST_ROWS,
};

static const ErrorRow to_image_rows[] = {
    BUFFER_SIDE_ROWS("The source", "object", "offset"),
    IMAGE_ROWS("The target", "target", "to"),
    IMAGE_REGION_ROWS("target"),
    {"The image was made of the buffer",
     {NUMBER("offset", ROW_BYTES)},
     {CL_INVALID_MEM_OBJECT},
     .prepare = make_target_of_source},
    WAIT_LIST_ROWS,
};

static const LeftOut left_out[] = {UNFIT_DEVICE, NO_STORE};
static const LeftOut buffer_left_out[] = {MISALIGNED_SUB_BUFFER, UNFIT_DEVICE, NO_STORE};

static const Case cases[] = {
    ERROR_CASE(clEnqueueCopyImage, copy_rows, valid_copy, LEAVING_OUT(left_out)),
    ERROR_CASE(clEnqueueCopyImageToBuffer, to_buffer_rows, valid_copy_to_buffer,
               LEAVING_OUT(buffer_left_out)),
    ERROR_CASE(clEnqueueCopyBufferToImage, to_image_rows, valid_copy_to_image,
               LEAVING_OUT(buffer_left_out)),
};
