/* Making images with the calls of OpenCL 1.0. */
#include "image_creation_rows.h"

/* clang-format off */

/* The documents of 1.2 to 2.2 replace these calls with clCreateImage, and its code. */
#define SIZE_ROW(condition, ...) \
    {condition, {__VA_ARGS__}, {CL_INVALID_IMAGE_SIZE}, .tolerated = {CL_INVALID_IMAGE_DESCRIPTOR}}

#define COMMON_ROWS \
    MEMORY_FLAG_ROWS, \
    FORMAT_ROWS, \
    SIZE_ROW("The width is 0", NUMBER("width", 0)), \
    SIZE_ROW("The height is 0", NUMBER("height", 0)), \
    SIZE_ROW("There is a row pitch, and no host memory", NUMBER("row_pitch", ROW_BYTES)), \
    SIZE_ROW("The row pitch is too small", WITH_PIXELS, NUMBER("row_pitch", ROW_BYTES - PIXEL_BYTES)), \
    SIZE_ROW("The row pitch is no multiple of a pixel", WITH_PIXELS, NUMBER("row_pitch", ROW_BYTES + 2))
/* clang-format on */

static Call valid_2d(Test *t)
{
    return valid_image_creation(t, "clCreateImage2D", CL_MEM_OBJECT_IMAGE2D);
}

static Call unsupported_2d(Test *t)
{
    require_no_images(t);
    return image_creation(t, "clCreateImage2D", CL_MEM_OBJECT_IMAGE2D);
}

static const ErrorRow rows_for_2d[] = {
    COMMON_ROWS,
    SIZE_ROW("The width is above the limit", WORKED_OUT("width", too_wide_for_2d)),
    SIZE_ROW("The height is above the limit", WORKED_OUT("height", too_high_for_2d)),
    NO_IMAGES_ROW(unsupported_2d),
};

static Call valid_3d(Test *t)
{
    return valid_image_creation(t, "clCreateImage3D", CL_MEM_OBJECT_IMAGE3D);
}

static Call unsupported_3d(Test *t)
{
    require_no_images(t);
    return image_creation(t, "clCreateImage3D", CL_MEM_OBJECT_IMAGE3D);
}

static const ErrorRow rows_for_3d[] = {
    COMMON_ROWS,
    SIZE_ROW("The depth is 0", NUMBER("depth", 0)),
    SIZE_ROW("The depth is 1", NUMBER("depth", 1)),
    SIZE_ROW("The width is above the limit", WORKED_OUT("width", too_wide_for_3d)),
    SIZE_ROW("The height is above the limit", WORKED_OUT("height", too_high_for_3d)),
    SIZE_ROW("The depth is above the limit", WORKED_OUT("depth", too_deep_for_3d)),
    SIZE_ROW("There is a slice pitch, and no host memory", NUMBER("slice_pitch", SLICE_BYTES)),
    SIZE_ROW("The slice pitch is too small", WITH_PIXELS,
             NUMBER("slice_pitch", SLICE_BYTES - ROW_BYTES)),
    SIZE_ROW("The slice pitch is no multiple of the row pitch", WITH_PIXELS,
             NUMBER("row_pitch", ROW_BYTES), NUMBER("slice_pitch", SLICE_BYTES + PIXEL_BYTES)),
    NO_IMAGES_ROW(unsupported_3d),
};

static const LeftOut left_out[] = {NO_STORE};

static const Case cases[] = {
    ERROR_CASE(clCreateImage2D, rows_for_2d, valid_2d, LEAVING_OUT(left_out)),
    ERROR_CASE(clCreateImage3D, rows_for_3d, valid_3d, LEAVING_OUT(left_out)),
};
