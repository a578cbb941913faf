/* Making images of every type. */
#include "image_creation_rows.h"

#define CREATION(function, type) \
    static Call function(Test *t) \
    { \
        return valid_image_creation(t, "clCreateImage", type); \
    }

CREATION(valid_1d, CL_MEM_OBJECT_IMAGE1D)
CREATION(valid_1d_buffer, CL_MEM_OBJECT_IMAGE1D_BUFFER)
CREATION(valid_1d_array, CL_MEM_OBJECT_IMAGE1D_ARRAY)
CREATION(valid_2d, CL_MEM_OBJECT_IMAGE2D)
CREATION(valid_2d_array, CL_MEM_OBJECT_IMAGE2D_ARRAY)
CREATION(valid_3d, CL_MEM_OBJECT_IMAGE3D)

static Call unsupported_image(Test *t)
{
    require_no_images(t);
    return image_creation(t, "clCreateImage", CL_MEM_OBJECT_IMAGE2D);
}

static Call unsupported_3d(Test *t)
{
    require_images(t);
    Number depth = device_number(t, CL_DEVICE_IMAGE3D_MAX_DEPTH, TYPE_SIZE);
    require_that(t, with_operand(t, depth, "==", 0), "The device has 3D images.");
    return image_creation(t, "clCreateImage", CL_MEM_OBJECT_IMAGE3D);
}

static Object *buffer_above_the_limit(Test *t)
{
    Number bytes = with_operand(t, too_wide_for_a_buffer(t), "*", PIXEL_BYTES);
    Number limit = device_number(t, CL_DEVICE_MAX_MEM_ALLOC_SIZE, TYPE_ULONG);
    require_that(t, combined(t, bytes, "<=", limit), "No buffer holds that many pixels.");
    require_that(t, with_operand(t, bytes, "<=", 1 << 30), "That would need over 1 GiB.");
    return buffer_of_bytes(t, bytes);
}

/* 2D images of buffers. Both alignments are in pixels, and 0 where the device has no such images.
 */

static Number pitch_alignment(Test *t)
{
    return device_number(t, CL_DEVICE_IMAGE_PITCH_ALIGNMENT, TYPE_UINT);
}

static Object *buffer_for_2d(Test *t)
{
    return bare_buffer(t, SLICE_BYTES);
}

static void require_no_2d_of_buffers(Test *t, Call *request)
{
    (void)request;
    require(t, !has_extension(t, "cl_khr_image2d_from_buffer"),
            "The device makes 2D images of buffers.");
    require_that(t, with_operand(t, pitch_alignment(t), "==", 0),
                 "The device makes 2D images of buffers.");
}

/* Above a pixel's size, so that a row is misaligned whether a driver counts pixels or bytes. */
static void require_strict(Test *t, Number alignment)
{
    require(t, !has_extension(t, "cl_ext_image_requirements_info"),
            "The device's alignments depend on the format.");
    require_that(t, with_operand(t, alignment, ">", PIXEL_BYTES),
                 "The device needs next to no alignment for 2D images of buffers, or makes none.");
}

static void misalign_the_pitch(Test *t, Call *request)
{
    Number pixels = pitch_alignment(t);
    require_strict(t, pixels);
    Number pitch = with_operand(t, with_operand(t, pixels, "*", ROW_BYTES), "+", PIXEL_BYTES);
    Object *store = buffer_of_bytes(t, with_operand(t, pitch, "*", HEIGHT));
    change_argument(t, request, with_worked_out(t, "row_pitch", pitch));
    change_argument(t, request, with_object("buffer", store));
}

static void misalign_the_address(Test *t, Call *request)
{
    require_strict(t, device_number(t, CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT, TYPE_UINT));
    Number pitch = with_operand(t, pitch_alignment(t), "*", ROW_BYTES);
    Number bytes = with_operand(t, pitch, "*", HEIGHT);
    Object *host = host_room(t, TYPE_UCHAR, with_operand(t, bytes, "+", PIXEL_BYTES));
    Object *store = call(t, OPENCL("clCreateBuffer", with_constant("flags", CL_MEM_USE_HOST_PTR),
                                   with_worked_out(t, "size", bytes), with_object("data", host),
                                   with_number("data_offset", PIXEL_BYTES)));
    change_argument(t, request, with_worked_out(t, "row_pitch", pitch));
    change_argument(t, request, with_object("buffer", store));
}

/* clang-format off */

/* Older texts list CL_INVALID_IMAGE_DESCRIPTOR for any wrong value in the descriptor.
 * Those of 3.0.19 and 3.1 list only wrong sizes, under another code, and so the rest is loose. */
#define SIZE_ROW(condition, valid, ...) \
    {condition, {__VA_ARGS__}, {CL_INVALID_IMAGE_SIZE, CL_INVALID_IMAGE_DESCRIPTOR}, .instead = valid}
#define DESCRIPTOR_ROW(condition, valid, ...) \
    {condition, {__VA_ARGS__}, {CL_INVALID_IMAGE_SIZE, CL_INVALID_IMAGE_DESCRIPTOR}, \
     .is_loose = true, .instead = valid}
#define MISALIGNED_IMAGE {CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, CL_INVALID_IMAGE_DESCRIPTOR}

static const ErrorRow image_rows[] = {
    MEMORY_FLAG_ROWS,
    FORMAT_ROWS,
    INHERITED_FLAG_ROWS(valid_1d_buffer, "buffer", CL_INVALID_VALUE, CL_INVALID_HOST_PTR),
    /* A device may lack the format, or 2D images of other objects. */
    {"The image to view is read-only, and the flags say read-write",
     {OBJECT("buffer", small_2d_image), NUMBER("channel_order", CL_sRGBA),
      NUMBER("flags", CL_MEM_READ_WRITE)},
     {CL_INVALID_VALUE, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_INVALID_OPERATION},
     .tolerated = {CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, CL_INVALID_IMAGE_DESCRIPTOR}, .since = 200},

    SIZE_ROW("A 1D image's width is 0", valid_1d, NUMBER("width", 0)),
    SIZE_ROW("A 1D image is too wide", valid_1d, WORKED_OUT("width", too_wide_for_2d)),
    SIZE_ROW("A 1D image buffer's width is 0", valid_1d_buffer, NUMBER("width", 0)),
    SIZE_ROW("A 1D image buffer is too wide", valid_1d_buffer,
             WORKED_OUT("width", too_wide_for_a_buffer), OBJECT("buffer", buffer_above_the_limit)),
    SIZE_ROW("A 1D array is too wide", valid_1d_array, WORKED_OUT("width", too_wide_for_2d)),
    SIZE_ROW("A 1D array has no layers", valid_1d_array, NUMBER("array_size", 0)),
    SIZE_ROW("A 1D array has too many layers", valid_1d_array,
             WORKED_OUT("array_size", too_many_layers)),
    SIZE_ROW("A 2D image's width is 0", valid_2d, NUMBER("width", 0)),
    SIZE_ROW("A 2D image's height is 0", valid_2d, NUMBER("height", 0)),
    SIZE_ROW("A 2D image is too wide", valid_2d, WORKED_OUT("width", too_wide_for_2d)),
    SIZE_ROW("A 2D image is too high", valid_2d, WORKED_OUT("height", too_high_for_2d)),
    SIZE_ROW("A 2D array's height is 0", valid_2d_array, NUMBER("height", 0)),
    SIZE_ROW("A 2D array is too wide", valid_2d_array, WORKED_OUT("width", too_wide_for_2d)),
    SIZE_ROW("A 2D array is too high", valid_2d_array, WORKED_OUT("height", too_high_for_2d)),
    SIZE_ROW("A 2D array has no layers", valid_2d_array, NUMBER("array_size", 0)),
    SIZE_ROW("A 2D array has too many layers", valid_2d_array,
             WORKED_OUT("array_size", too_many_layers)),
    SIZE_ROW("A 3D image's height is 0", valid_3d, NUMBER("height", 0)),
    SIZE_ROW("A 3D image's depth is 0", valid_3d, NUMBER("depth", 0)),
    SIZE_ROW("A 3D image is too wide", valid_3d, WORKED_OUT("width", too_wide_for_3d)),
    SIZE_ROW("A 3D image is too high", valid_3d, WORKED_OUT("height", too_high_for_3d)),
    SIZE_ROW("A 3D image is too deep", valid_3d, WORKED_OUT("depth", too_deep_for_3d)),

    DESCRIPTOR_ROW("The descriptor is NULL", valid_2d, NONE("cl_image_desc")),
    DESCRIPTOR_ROW("The type is that of a buffer", valid_2d,
                   NUMBER("image_type", CL_MEM_OBJECT_BUFFER)),
    DESCRIPTOR_ROW("There are samples", valid_2d, NUMBER("samples", 2)),
    DESCRIPTOR_ROW("There is a row pitch, and no host memory", valid_2d,
                   NUMBER("row_pitch", ROW_BYTES)),
    DESCRIPTOR_ROW("The row pitch is too small", valid_2d,
                   WITH_PIXELS, NUMBER("row_pitch", ROW_BYTES - PIXEL_BYTES)),
    DESCRIPTOR_ROW("The row pitch is no multiple of a pixel", valid_2d,
                   WITH_PIXELS, NUMBER("row_pitch", ROW_BYTES + 2)),
    DESCRIPTOR_ROW("There is a slice pitch, and no host memory", valid_3d,
                   NUMBER("slice_pitch", SLICE_BYTES)),
    DESCRIPTOR_ROW("A 1D array's slice pitch is too small", valid_1d_array,
                   WITH_PIXELS, NUMBER("slice_pitch", ROW_BYTES / 2)),
    DESCRIPTOR_ROW("A 2D array's slice pitch is too small", valid_2d_array,
                   WITH_PIXELS, NUMBER("slice_pitch", SLICE_BYTES - ROW_BYTES)),
    DESCRIPTOR_ROW("A 3D image's slice pitch is no multiple of the row pitch", valid_3d,
                   WITH_PIXELS, NUMBER("slice_pitch", SLICE_BYTES + PIXEL_BYTES)),
    DESCRIPTOR_ROW("A 1D image buffer has no buffer", valid_1d_buffer, NONE("buffer")),
    DESCRIPTOR_ROW("A 1D image buffer is larger than its buffer", valid_1d_buffer,
                   NUMBER("width", SMALL_BUFFER_BYTES / PIXEL_BYTES + 1)),

    {"A 2D image of a buffer has a misaligned row pitch", .codes = MISALIGNED_IMAGE,
     .tolerated = {CL_INVALID_IMAGE_SIZE}, .since = 200, .prepare = misalign_the_pitch},
    {"A 2D image of a buffer is in misaligned host memory", .codes = MISALIGNED_IMAGE,
     .since = 200, .prepare = misalign_the_address},
    {"The device makes no 2D images of buffers", {OBJECT("buffer", buffer_for_2d)},
     {CL_INVALID_OPERATION}, .tolerated = MISALIGNED_IMAGE, .since = 300,
     .prepare = require_no_2d_of_buffers},
    {"The device has no 3D images",
     .codes = {CL_INVALID_OPERATION, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_INVALID_IMAGE_SIZE},
     .instead = unsupported_3d},
    NO_IMAGES_ROW(unsupported_image),
};
/* clang-format on */

static Call valid_with_properties(Test *t)
{
    return valid_image_creation(t, "clCreateImageWithProperties", CL_MEM_OBJECT_IMAGE2D);
}

static Call valid_buffer_with_properties(Test *t)
{
    return valid_image_creation(t, "clCreateImageWithProperties", CL_MEM_OBJECT_IMAGE1D_BUFFER);
}

static Call unsupported_with_properties(Test *t)
{
    require_no_images(t);
    return image_creation(t, "clCreateImageWithProperties", CL_MEM_OBJECT_IMAGE2D);
}

static const ErrorRow property_rows[] = {
    {"A property is unknown", {PROPERTIES("properties", UNKNOWN_NAME, 1)}, {CL_INVALID_PROPERTY}},
    MEMORY_FLAG_ROWS,
    FORMAT_ROWS,
    INHERITED_FLAG_ROWS(valid_buffer_with_properties, "buffer", CL_INVALID_VALUE,
                        CL_INVALID_HOST_PTR),
    SIZE_ROW("A 2D image's width is 0", valid_with_properties, NUMBER("width", 0)),
    SIZE_ROW("A 2D image is too high", valid_with_properties,
             WORKED_OUT("height", too_high_for_2d)),
    NO_IMAGES_ROW(unsupported_with_properties),
};

static const LeftOut left_out[] = {NO_STORE};
static const LeftOut properties_left_out[] = {
    NO_STORE,
    NO_PROPERTIES,
    {"The sizes of the other types, and the alignments of an image of a buffer",
     "clCreateImage shares the list, and its table has them."},
};

static const Case cases[] = {
    ERROR_CASE(clCreateImage, image_rows, valid_2d, LEAVING_OUT(left_out)),
    ERROR_CASE(clCreateImageWithProperties, property_rows, valid_with_properties,
               LEAVING_OUT(properties_left_out)),
};
