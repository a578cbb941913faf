/* The kernels of error_parameters.cl, and values for their parameters. */
#pragma once

#include "device_features.h"

/* The parameters of take_plain, take_wide, take_images and take_each_image. */
enum { GLOBAL, CONSTANT, LOCAL, SCALAR, NARROW, REAL, VECTOR, STRUCTURE, UNUSED, PLAIN_COUNT };
enum { WIDE = 1, TRIPLE };
enum { SOURCE, TARGET, SAMPLER };
enum { ROW, VIEW, ROWS, PLANE, PLANES, VOLUME, ROW_TARGET, PLANES_TARGET };

static inline Object *shared_kernel(Test *t, const char *name)
{
    return call(t, OPENCL("clCreateKernel", with_object("program", shared_program(t)),
                          with_text("name", name)));
}

static inline void require_full_profile(Test *t, unsigned c_version)
{
    require_version(t, c_version);
    require(t, !device(t)->is_embedded && device(t)->c_version >= c_version,
            "It needs the full profile of OpenCL C 1.%u.", c_version / 10 % 10);
}

static inline Object *take_wide(Test *t)
{
    require_full_profile(t, 110);
    return shared_kernel(t, "take_wide");
}

static inline Object *take_images(Test *t)
{
    require_images(t);
    return shared_kernel(t, "take_images");
}

static inline Object *take_each_image(Test *t)
{
    require_images(t);
    require_full_profile(t, 120);
    return shared_kernel(t, "take_each_image");
}

static inline Object *take_optional(Test *t, const char *standard, const char *macro)
{
    return build(t, "error_optional_parameter", label("%s -D %s", standard, macro).text)->object;
}

static inline Object *take_pipe(Test *t)
{
    return take_optional(t, require_feature(t, "__opencl_c_pipes"), "PIPE");
}

static inline Object *take_queue(Test *t)
{
    return take_optional(t, require_feature(t, "__opencl_c_device_enqueue"), "QUEUE");
}

static inline Object *take_depths(Test *t)
{
    require_images(t);
    require_extension(t, "cl_khr_depth_images");
    return take_optional(t, "", "DEPTHS");
}

static inline Object *image_of_type(Test *t, cl_mem_object_type type, cl_mem_flags access)
{
    bool is_array = type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    bool is_flat = type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    cl_image_desc shape = {.image_type = type,
                           .image_width = 4,
                           .image_height = is_flat || type == CL_MEM_OBJECT_IMAGE3D ? 2 : 0,
                           .image_depth = type == CL_MEM_OBJECT_IMAGE3D ? 2 : 0,
                           .image_array_size = is_array ? 2 : 0};
    return image_of_shape(t, (cl_image_format){CL_RGBA, CL_UNORM_INT8}, shape,
                          fill(TYPE_UCHAR, 64, 0), access);
}

#define IMAGE_MAKER(name, type, access) \
    static inline Object *name(Test *t) \
    { \
        return image_of_type(t, CL_MEM_OBJECT_##type, CL_MEM_##access); \
    }

IMAGE_MAKER(image_row, IMAGE1D, READ_ONLY)
IMAGE_MAKER(image_view, IMAGE1D_BUFFER, READ_ONLY)
IMAGE_MAKER(image_rows, IMAGE1D_ARRAY, READ_ONLY)
IMAGE_MAKER(image_plane, IMAGE2D, READ_ONLY)
IMAGE_MAKER(image_planes, IMAGE2D_ARRAY, READ_ONLY)
IMAGE_MAKER(image_volume, IMAGE3D, READ_ONLY)
IMAGE_MAKER(write_only_row, IMAGE1D, WRITE_ONLY)
IMAGE_MAKER(write_only_plane, IMAGE2D, WRITE_ONLY)
IMAGE_MAKER(write_only_planes, IMAGE2D_ARRAY, WRITE_ONLY)

static inline Object *some_sampler(Test *t)
{
    return sampler(t, false, CL_ADDRESS_NONE, CL_FILTER_NEAREST);
}

static inline Object *foreign_sampler(Test *t)
{
    return call(t, OPENCL("clCreateSampler", with_object("context", foreign_context(t)),
                          with_number("addressing", CL_ADDRESS_NONE),
                          with_number("filter", CL_FILTER_NEAREST)));
}

static inline Object *some_pipe(Test *t)
{
    require_feature(t, "__opencl_c_pipes");
    return call(t,
                OPENCL("clCreatePipe", with_number("packet_size", 4), with_number("packets", 4)));
}
