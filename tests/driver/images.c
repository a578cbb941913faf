/* Images and samplers: which the simulated device can have, and how they are filled. */
#include "simulation.h"

static bool is_above(size_t size, cl_device_info limit)
{
    return size > device_size(NULL, limit, 0);
}

/* Only what PoCL would not refuse by itself. */
static cl_int refusal_of(const cl_image_desc *shape)
{
    if (simulates("no-images"))
        return CL_INVALID_OPERATION;
    if (!simulates("embedded") || !shape)
        return CL_SUCCESS;
    cl_mem_object_type type = shape->image_type;
    if (type == CL_MEM_OBJECT_IMAGE3D)
        return CL_INVALID_OPERATION;
    bool has_rows = type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    bool is_array = type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    bool is_too_large =
        is_above(shape->image_width, type == CL_MEM_OBJECT_IMAGE1D_BUFFER
                                         ? CL_DEVICE_IMAGE_MAX_BUFFER_SIZE
                                         : CL_DEVICE_IMAGE2D_MAX_WIDTH) ||
        (has_rows && is_above(shape->image_height, CL_DEVICE_IMAGE2D_MAX_HEIGHT)) ||
        (is_array && is_above(shape->image_array_size, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE));
    return is_too_large ? CL_INVALID_IMAGE_SIZE : CL_SUCCESS;
}

static cl_mem create_image(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                           const cl_image_desc *shape, void *host, cl_int *code)
{
    cl_int refusal = refusal_of(shape);
    return refusal ? refuse(code, refusal)
                   : real.clCreateImage(context, flags, format, shape, host, code);
}

static cl_mem create_with_properties(cl_context context, const cl_mem_properties *properties,
                                     cl_mem_flags flags, const cl_image_format *format,
                                     const cl_image_desc *shape, void *host, cl_int *code)
{
    cl_int refusal = refusal_of(shape);
    return refusal ? refuse(code, refusal)
                   : real.clCreateImageWithProperties(context, properties, flags, format, shape,
                                                      host, code);
}

static cl_mem create_2d(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                        size_t width, size_t height, size_t pitch, void *host, cl_int *code)
{
    cl_int refusal = refusal_of(&(cl_image_desc){
        .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = width, .image_height = height});
    return refusal ? refuse(code, refusal)
                   : real.clCreateImage2D(context, flags, format, width, height, pitch, host, code);
}

static cl_mem create_3d(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                        size_t width, size_t height, size_t depth, size_t pitch, size_t slice_pitch,
                        void *host, cl_int *code)
{
    cl_int refusal = refusal_of(&(cl_image_desc){.image_type = CL_MEM_OBJECT_IMAGE3D});
    return refusal ? refuse(code, refusal)
                   : real.clCreateImage3D(context, flags, format, width, height, depth, pitch,
                                          slice_pitch, host, code);
}

static cl_int list_formats(cl_context context, cl_mem_flags flags, cl_mem_object_type type,
                           cl_uint room, cl_image_format *formats, cl_uint *count)
{
    cl_int code = real.clGetSupportedImageFormats(context, flags, type, room, formats, count);
    if (code == CL_SUCCESS && count && refusal_of(&(cl_image_desc){.image_type = type}))
        *count = 0;
    return code;
}

static cl_sampler create_sampler(cl_context context, cl_bool is_normalized,
                                 cl_addressing_mode addressing, cl_filter_mode filter, cl_int *code)
{
    return simulates("no-images")
               ? refuse(code, CL_INVALID_OPERATION)
               : real.clCreateSampler(context, is_normalized, addressing, filter, code);
}

static cl_sampler sampler_with_properties(cl_context context,
                                          const cl_sampler_properties *properties, cl_int *code)
{
    return simulates("no-images") ? refuse(code, CL_INVALID_OPERATION)
                                  : real.clCreateSamplerWithProperties(context, properties, code);
}

/* PoCL cuts off a level's fraction, which is corrected here for the formats of the reports. */
static cl_int fill_image(cl_command_queue queue, cl_mem image, const void *colour,
                         const size_t *origin, const size_t *region, cl_uint wait_count,
                         const cl_event *waits, cl_event *event)
{
    cl_image_format format = {0};
    real.clGetImageInfo(image, CL_IMAGE_FORMAT, sizeof format, &format, NULL);
    cl_channel_order order = format.image_channel_order;
    cl_channel_type type = format.image_channel_data_type;
    if (!colour || (order != CL_RGBA && order != CL_BGRA) ||
        (type != CL_UNORM_INT8 && type != CL_UNORM_INT16))
        return real.clEnqueueFillImage(queue, image, colour, origin, region, wait_count, waits,
                                       event);

    float top = type == CL_UNORM_INT16 ? 65535 : 255, levels[4];
    bool swaps = order == CL_BGRA && simulates("fill-ignores-channel-order");
    for (int i = 0; i < 4; i++) {
        levels[i] = ((const float *)colour)[swaps && i < 3 ? 2 - i : i];
        if (levels[i] > 0 && levels[i] < 1) {
            int level = (int)(levels[i] * top + (simulates("fill-truncates") ? 0 : 0.5f));
            levels[i] = ((float)level + 0.25f) / top; /* the same level, cut off or rounded */
        }
    }
    return real.clEnqueueFillImage(queue, image, levels, origin, region, wait_count, waits, event);
}

void patch_images(cl_icd_dispatch *table)
{
    table->clCreateImage = create_image;
    table->clCreateImageWithProperties = create_with_properties;
    table->clCreateImage2D = create_2d;
    table->clCreateImage3D = create_3d;
    table->clGetSupportedImageFormats = list_formats;
    table->clCreateSampler = create_sampler;
    table->clCreateSamplerWithProperties = sampler_with_properties;
    table->clEnqueueFillImage = fill_image;
}
