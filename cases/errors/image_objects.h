/* Small images of each type. All are 8 pixels wide, and where they have the side, 4 high and 3 deep
 * or in 3 layers. */
#pragma once

#include "memory_objects.h"

enum { WIDTH = 8, HEIGHT = 4, DEPTH = 3, LAYERS = 3, PIXEL_BYTES = 4 };
enum { ROW_BYTES = WIDTH * PIXEL_BYTES, SLICE_BYTES = HEIGHT * ROW_BYTES };

static inline void require_3d_images(Test *t)
{
    require_images(t);
    require_that(t, device_number(t, CL_DEVICE_IMAGE3D_MAX_DEPTH, TYPE_SIZE),
                 "The device has no 3D images.");
}

/* In a format that every device with images has. A 1D image buffer still needs its buffer. */
static inline Call image_creation(Test *t, const char *name, cl_mem_object_type type)
{
    bool is_3d = type == CL_MEM_OBJECT_IMAGE3D;
    bool has_height = is_3d || type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    bool is_array = type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    return kept_call(t, OPENCL(name, with_constant("flags", CL_MEM_READ_ONLY),
                               with_constant("channel_order", CL_RGBA),
                               with_constant("channel_type", CL_UNORM_INT8),
                               with_number("image_type", type), with_number("width", WIDTH),
                               with_number("height", has_height ? HEIGHT : 0),
                               with_number("depth", is_3d ? DEPTH : 0),
                               with_number("array_size", is_array ? LAYERS : 0)));
}

/* Skips on a device that lacks the type. */
static inline Call valid_image_creation(Test *t, const char *name, cl_mem_object_type type)
{
    (type == CL_MEM_OBJECT_IMAGE3D ? require_3d_images : require_images)(t);
    Call request = image_creation(t, name, type);
    if (type == CL_MEM_OBJECT_IMAGE1D_BUFFER)
        change_argument(t, &request, with_object("buffer", small_buffer(t)));
    return request;
}

static inline Call small_image_creation(Test *t, cl_mem_object_type type)
{
    bool is_old = device(t)->limits.version < 120;
    if (is_old && type == CL_MEM_OBJECT_IMAGE2D)
        return valid_image_creation(t, "clCreateImage2D", type);
    if (is_old && type == CL_MEM_OBJECT_IMAGE3D)
        return valid_image_creation(t, "clCreateImage3D", type);
    return valid_image_creation(t, "clCreateImage", type);
}

static inline Object *small_image_with(Test *t, cl_mem_object_type type, Argument difference)
{
    Call request = small_image_creation(t, type);
    change_argument(t, &request, difference);
    return call(t, request);
}

static inline Object *small_1d_image(Test *t)
{
    return call(t, small_image_creation(t, CL_MEM_OBJECT_IMAGE1D));
}

static inline Object *small_1d_image_buffer(Test *t)
{
    return call(t, small_image_creation(t, CL_MEM_OBJECT_IMAGE1D_BUFFER));
}

static inline Object *small_1d_array(Test *t)
{
    return call(t, small_image_creation(t, CL_MEM_OBJECT_IMAGE1D_ARRAY));
}

static inline Object *small_2d_image(Test *t)
{
    return call(t, small_image_creation(t, CL_MEM_OBJECT_IMAGE2D));
}

static inline Object *small_2d_array(Test *t)
{
    return call(t, small_image_creation(t, CL_MEM_OBJECT_IMAGE2D_ARRAY));
}

static inline Object *small_3d_image(Test *t)
{
    return call(t, small_image_creation(t, CL_MEM_OBJECT_IMAGE3D));
}

static inline Object *foreign_image(Test *t)
{
    return small_image_with(t, CL_MEM_OBJECT_IMAGE2D, with_object("context", foreign_context(t)));
}

static inline Object *host_read_only_image(Test *t)
{
    return small_image_with(t, CL_MEM_OBJECT_IMAGE2D,
                            with_constant("flags", CL_MEM_HOST_READ_ONLY));
}

static inline Object *host_write_only_image(Test *t)
{
    return small_image_with(t, CL_MEM_OBJECT_IMAGE2D,
                            with_constant("flags", CL_MEM_HOST_WRITE_ONLY));
}

static inline Object *host_no_access_image(Test *t)
{
    return small_image_with(t, CL_MEM_OBJECT_IMAGE2D,
                            with_constant("flags", CL_MEM_HOST_NO_ACCESS));
}
