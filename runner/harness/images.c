/* Images and samplers. */
#include "harness/calls.h"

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

Buffer *image_2d(Test *t, cl_image_format format, size_t width, size_t height, Data pixels)
{
    return image_with_flags(t, format, width, height, pixels, CL_MEM_READ_ONLY);
}

Buffer *image_with_flags(Test *t, cl_image_format format, size_t width, size_t height, Data pixels,
                         cl_mem_flags access)
{
    require(t, device_limit(t, "image_support"), "The device has no images.");
    require(t,
            width <= device_limit(t, "image2d_max_width") &&
                height <= device_limit(t, "image2d_max_height"),
            "The device has no images as large as %zux%zu.", width, height);
    require(t, supports_format(t, CL_MEM_OBJECT_IMAGE2D, format, access),
            "The device does not support this image format.");
    bool is_modern = device(t)->limits.version >= 120 && cl.clCreateImage;
    Buffer *image =
        call(t, OPENCL(is_modern ? "clCreateImage" : "clCreateImage2D",
                       with_number("flags", access | CL_MEM_COPY_HOST_PTR),
                       with_number("channel_order", format.image_channel_order),
                       with_number("channel_type", format.image_channel_data_type),
                       only_if(is_modern, with_number("image_type", CL_MEM_OBJECT_IMAGE2D)),
                       with_number("width", width), with_number("height", height),
                       with_data("data", pixels)));
    if (image) {
        image->bytes = data_bytes(&pixels);
        image->region = RANGE(width, height, 1);
    }
    return image;
}

Buffer *sampler(Test *t, bool is_normalized, cl_addressing_mode addressing, cl_filter_mode filter)
{
    require(t, device_limit(t, "image_support"), "The device has no images.");
    return call(t, OPENCL("clCreateSampler", with_flag("normalized", is_normalized),
                          with_number("addressing", addressing), with_number("filter", filter)));
}
