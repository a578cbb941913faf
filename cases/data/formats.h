/* Image formats, and which of them a driver lists.
 *
 * CL_Rx, CL_RGx, CL_sRGB and CL_sRGBx are left out, as the texts differ on their size. */
#pragma once

#include "harness/calls.h"
#include "model/image.h"

/* Which of read_imagef, read_imagei and read_imageui suits. The kernels have the same numbers. */
typedef enum { AS_FLOAT, AS_INT, AS_UINT } Reading;

typedef struct {
    const char *channels; /* as stored: r, g, b, a, intensity or luminance */
    cl_channel_order value;
    bool is_srgb;
} ChannelOrder;

typedef struct {
    cl_channel_type value;
    Type stored;
    Reading reading;
    unsigned packed_bits[4]; /* of each channel, where one element holds the whole pixel */
    bool has_undefined_bits;
} ChannelType;

/* The usual ones come first, so that a fault of a rarer one hides nothing of theirs. */
static const ChannelOrder channel_orders[] = {
    {"rgba", CL_RGBA},
    {"bgra", CL_BGRA},
    {"argb", CL_ARGB},
    {"abgr", CL_ABGR},
    {"r", CL_R},
    {"a", CL_A},
    {"r", CL_DEPTH},
    {"i", CL_INTENSITY},
    {"l", CL_LUMINANCE},
    {"rg", CL_RG},
    {"ra", CL_RA},
    {"rgb", CL_RGB},
    {"rgb", CL_RGBx},
    {"rgba", CL_sRGBA, true},
    {"bgra", CL_sBGRA, true},
};

static const ChannelType channel_types[] = {
    {CL_UNORM_INT8, TYPE_UCHAR},
    {CL_UNORM_INT16, TYPE_USHORT},
    {CL_SNORM_INT8, TYPE_CHAR},
    {CL_SNORM_INT16, TYPE_SHORT},
    {CL_SIGNED_INT8, TYPE_CHAR, AS_INT},
    {CL_SIGNED_INT16, TYPE_SHORT, AS_INT},
    {CL_SIGNED_INT32, TYPE_INT, AS_INT},
    {CL_UNSIGNED_INT8, TYPE_UCHAR, AS_UINT},
    {CL_UNSIGNED_INT16, TYPE_USHORT, AS_UINT},
    {CL_UNSIGNED_INT32, TYPE_UINT, AS_UINT},
    {CL_HALF_FLOAT, TYPE_HALF},
    {CL_FLOAT, TYPE_FLOAT},
    {CL_UNORM_SHORT_565, TYPE_USHORT, AS_FLOAT, {5, 6, 5}},
    {CL_UNORM_SHORT_555, TYPE_USHORT, AS_FLOAT, {5, 5, 5}, true},
    {CL_UNORM_INT_101010, TYPE_UINT, AS_FLOAT, {10, 10, 10}, true},
    {CL_UNORM_INT_101010_2, TYPE_UINT, AS_FLOAT, {10, 10, 10, 2}},
};

typedef struct {
    const ChannelOrder *order;
    const ChannelType *type;
} Format;

enum { FORMAT_COUNT = COUNT_OF(channel_orders) * COUNT_OF(channel_types) };

/* Every pair of an order and a type, whether they go together or not. */
static inline Format nth_format(size_t n)
{
    return (Format){&channel_orders[n / COUNT_OF(channel_types)],
                    &channel_types[n % COUNT_OF(channel_types)]};
}

static inline bool format_is(Format format, cl_channel_order order, cl_channel_type type)
{
    return format.order->value == order && format.type->value == type;
}

static inline Format format_of(cl_channel_order order, cl_channel_type type)
{
    size_t n = 0;
    while (!format_is(nth_format(n), order, type))
        n++;
    return nth_format(n);
}

static inline Label format_name(Format format)
{
    return label("%s %s", constant_with_value(image_channel_orders, format.order->value)->name,
                 constant_with_value(image_channel_types, format.type->value)->name);
}

/* 0 where the order and the type do not go together. */
static inline size_t pixel_size(Format format)
{
    return pixel_bytes((cl_image_format){format.order->value, format.type->value});
}

static inline bool is_normalized(Format format)
{
    return format.type->reading == AS_FLOAT && !type_is_real(format.type->stored);
}

/* Between them they have every size of pixel, and need each of a kernel's functions. */
static inline bool is_typical(Format format)
{
    return format_is(format, CL_R, CL_UNSIGNED_INT8) || format_is(format, CL_R, CL_SIGNED_INT16) ||
           format_is(format, CL_RGBA, CL_UNORM_INT8) ||
           format_is(format, CL_RGBA, CL_SIGNED_INT16) ||
           format_is(format, CL_RGBA, CL_UNSIGNED_INT32);
}

enum { MOST_LISTED_FORMATS = 1024 };

static inline Answer listed_formats(Test *t, cl_mem_object_type type, cl_mem_flags access)
{
    return answer_to(t, OPENCL("clGetSupportedImageFormats", with_number("flags", access),
                               with_number("image_type", type),
                               with_number("entries", MOST_LISTED_FORMATS),
                               with_room(TYPE_UINT, (size_t)2 * MOST_LISTED_FORMATS)));
}

static inline bool is_listed(Answer list, Format format)
{
    const cl_image_format *listed = list.contents;
    for (size_t i = 0; i < MIN_OF(list.size, MOST_LISTED_FORMATS); i++)
        if (format_is(format, listed[i].image_channel_order, listed[i].image_channel_data_type))
            return pixel_size(format) > 0;
    return false;
}
