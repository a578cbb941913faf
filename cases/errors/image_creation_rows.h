/* What the four calls that make an image have in common. */
#pragma once

#include "image_objects.h"
#include "memory_rows.h"

#define ONE_ABOVE(function, query) \
    static inline Number function(Test *t) \
    { \
        return with_operand(t, answer_value(ask(t, NULL, query, #query, TYPE_SIZE, 1), 0), "+", \
                            1); \
    }

ONE_ABOVE(too_wide_for_2d, CL_DEVICE_IMAGE2D_MAX_WIDTH)
ONE_ABOVE(too_high_for_2d, CL_DEVICE_IMAGE2D_MAX_HEIGHT)
ONE_ABOVE(too_wide_for_3d, CL_DEVICE_IMAGE3D_MAX_WIDTH)
ONE_ABOVE(too_high_for_3d, CL_DEVICE_IMAGE3D_MAX_HEIGHT)
ONE_ABOVE(too_deep_for_3d, CL_DEVICE_IMAGE3D_MAX_DEPTH)
ONE_ABOVE(too_wide_for_a_buffer, CL_DEVICE_IMAGE_MAX_BUFFER_SIZE)
ONE_ABOVE(too_many_layers, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE)

static inline void require_format_unlisted(Test *t, Call *request)
{
    enum { MOST_FORMATS = 1024 };
    Answer list = answer_to(
        t, OPENCL("clGetSupportedImageFormats", *find_argument(request, "flags"),
                  *find_argument(request, "image_type"), with_number("entries", MOST_FORMATS),
                  with_room(TYPE_UINT, (size_t)2 * MOST_FORMATS)));
    const cl_image_format *formats = list.contents;
    uint64_t order = find_argument(request, "channel_order")->value.number;
    uint64_t type = find_argument(request, "channel_type")->value.number;
    for (size_t i = 0; i < MOST_FORMATS; i++)
        require(t,
                formats[i].image_channel_order != order ||
                    formats[i].image_channel_data_type != type,
                "The device has the format.");
}

/* clang-format off */
#define WITH_PIXELS NUMBER("flags", CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR), OBJECT("data", host_bytes)

/* No device supports a format that is not valid. */
#define INVALID_FORMAT {CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, CL_IMAGE_FORMAT_NOT_SUPPORTED}

#define FORMAT_ROWS \
    {"The format is NULL", {NONE("cl_image_format")}, {CL_INVALID_IMAGE_FORMAT_DESCRIPTOR}}, \
    {"The channel order is unknown", {NUMBER("channel_order", UNKNOWN_NAME)}, INVALID_FORMAT}, \
    {"The channel type is unknown", {NUMBER("channel_type", UNKNOWN_NAME)}, INVALID_FORMAT}, \
    {"The channel type packs three channels, and the order has four", \
     {NUMBER("channel_type", CL_UNORM_SHORT_565)}, INVALID_FORMAT}, \
    {"The format is valid, and the device does not list it", \
     {NUMBER("channel_order", CL_RGB), NUMBER("channel_type", CL_UNORM_SHORT_555)}, \
     {CL_IMAGE_FORMAT_NOT_SUPPORTED}, .prepare = require_format_unlisted}

/* A device without images has no format, and its limits may be 0. */
#define NO_IMAGES_ROW(creation) \
    {"The device has no images", \
     .codes = {CL_INVALID_OPERATION, CL_IMAGE_FORMAT_NOT_SUPPORTED, CL_INVALID_IMAGE_SIZE}, \
     .instead = creation}
/* clang-format on */
