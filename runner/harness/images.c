/* Images and samplers. */
#include "harness/calls.h"
#include "opencl/entries.h"

/* Asked first, since drivers refuse a format that they lack with various codes. */
static bool supports_format(Test *t, cl_mem_object_type type, cl_image_format format,
                            cl_mem_flags access)
{
    enum { MOST_FORMATS = 1024, NUMBERS_IN_A_FORMAT = 2 };
    bool has_expectation = t->has_next_expectation; /* it is meant for the creation */
    t->has_next_expectation = false;
    Announced *announced =
        announce(t, OPENCL("clGetSupportedImageFormats", with_number("flags", access),
                           with_number("image_type", type), with_number("entries", MOST_FORMATS),
                           with_room(TYPE_UINT, (size_t)NUMBERS_IN_A_FORMAT * MOST_FORMATS)));
    returned(t, invoke(t, announced));
    t->has_next_expectation = has_expectation;
    const cl_image_format *formats = announced->made->contents;
    for (cl_uint i = 0; i < MIN_OF(announced->count, MOST_FORMATS); i++)
        if (formats[i].image_channel_order == format.image_channel_order &&
            formats[i].image_channel_data_type == format.image_channel_data_type)
            return true;
    return false;
}

static uint64_t asked_limit(Test *t, cl_device_info query, const char *name)
{
    return answer_value(ask(t, NULL, query, name, TYPE_SIZE, 1), 0).value;
}

#define FITS(t, size, query) ((size) <= asked_limit(t, query, #query))

static bool shape_fits(Test *t, const cl_image_desc *shape)
{
    if (shape->image_type == CL_MEM_OBJECT_IMAGE3D)
        return FITS(t, shape->image_width, CL_DEVICE_IMAGE3D_MAX_WIDTH) &&
               FITS(t, shape->image_height, CL_DEVICE_IMAGE3D_MAX_HEIGHT) &&
               FITS(t, shape->image_depth, CL_DEVICE_IMAGE3D_MAX_DEPTH);
    if (shape->image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER)
        return FITS(t, shape->image_width, CL_DEVICE_IMAGE_MAX_BUFFER_SIZE);
    return shape->image_width <= device_limit(t, "image2d_max_width") &&
           shape->image_height <= device_limit(t, "image2d_max_height") &&
           (!shape->image_array_size ||
            FITS(t, shape->image_array_size, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE));
}

/* An array's index is the coordinate after the image's own. */
static Range whole_region(const cl_image_desc *shape)
{
    if (shape->image_type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
        return RANGE(shape->image_width, shape->image_array_size, 1);
    return RANGE(shape->image_width, MAX_OF(shape->image_height, 1),
                 MAX_OF(shape->image_depth + shape->image_array_size, 1));
}

static const char *call_that_makes(Test *t, cl_mem_object_type type)
{
    bool is_old = device(t)->limits.version < 120 || !cl.clCreateImage;
    if (is_old && type == CL_MEM_OBJECT_IMAGE2D)
        return "clCreateImage2D";
    return is_old && type == CL_MEM_OBJECT_IMAGE3D ? "clCreateImage3D" : "clCreateImage";
}

Buffer *image_of_shape(Test *t, cl_image_format format, cl_image_desc shape, Data pixels,
                       cl_mem_flags access)
{
    require(t, device_limit(t, "image_support"), "The device has no images.");
    const char *name = require_call(t, call_that_makes(t, shape.image_type))->name;
    require(t,
            shape_fits(t, &shape) && data_bytes(&pixels) <= device_limit(t, "max_mem_alloc_size"),
            "The device has no images as large as %s.", range_label(whole_region(&shape)).text);
    require(t, supports_format(t, shape.image_type, format, access),
            "The device does not support this image format.");
    Buffer *store = shape.image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER ? buffer(t, pixels) : NULL;
    Buffer *image = call(
        t,
        OPENCL(name, with_number("flags", store ? access : access | CL_MEM_COPY_HOST_PTR),
               with_number("channel_order", format.image_channel_order),
               with_number("channel_type", format.image_channel_data_type),
               with_number("image_type", shape.image_type), with_number("width", shape.image_width),
               only_if(shape.image_height, with_number("height", shape.image_height)),
               only_if(shape.image_depth, with_number("depth", shape.image_depth)),
               only_if(shape.image_array_size, with_number("array_size", shape.image_array_size)),
               store ? with_object("buffer", store) : with_data("data", pixels)));
    if (image) {
        image->bytes = data_bytes(&pixels);
        image->region = whole_region(&shape);
    }
    return image;
}

Buffer *image_with_flags(Test *t, cl_image_format format, size_t width, size_t height, Data pixels,
                         cl_mem_flags access)
{
    cl_image_desc shape = {
        .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = width, .image_height = height};
    return image_of_shape(t, format, shape, pixels, access);
}

Buffer *image_2d(Test *t, cl_image_format format, size_t width, size_t height, Data pixels)
{
    return image_with_flags(t, format, width, height, pixels, CL_MEM_READ_ONLY);
}

Buffer *sampler(Test *t, bool is_normalized, cl_addressing_mode addressing, cl_filter_mode filter)
{
    require(t, device_limit(t, "image_support"), "The device has no images.");
    return call(t, OPENCL("clCreateSampler", with_flag("normalized", is_normalized),
                          with_number("addressing", addressing), with_number("filter", filter)));
}
