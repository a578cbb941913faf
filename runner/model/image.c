#include "model/image.h"

const NamedConstant image_types[] = {
    {"1d", CL_MEM_OBJECT_IMAGE1D, 1},
    {"1d_buffer", CL_MEM_OBJECT_IMAGE1D_BUFFER, 1},
    {"1d_array", CL_MEM_OBJECT_IMAGE1D_ARRAY, 1},
    {"2d", CL_MEM_OBJECT_IMAGE2D, 2},
    {"2d_array", CL_MEM_OBJECT_IMAGE2D_ARRAY, 2},
    {"3d", CL_MEM_OBJECT_IMAGE3D, 3},
    {0},
};
const NamedConstant image_channel_orders[] = {
    {"R", CL_R, 1},
    {"A", CL_A, 1},
    {"DEPTH", CL_DEPTH, 1},
    {"INTENSITY", CL_INTENSITY, 1},
    {"LUMINANCE", CL_LUMINANCE, 1},
    {"RG", CL_RG, 2},
    {"RA", CL_RA, 2},
    {"Rx", CL_Rx, 2},
    {"RGB", CL_RGB, 3},
    {"RGx", CL_RGx, 3},
    {"sRGB", CL_sRGB, 3},
    {"RGBA", CL_RGBA, 4},
    {"BGRA", CL_BGRA, 4},
    {"ARGB", CL_ARGB, 4},
    {"ABGR", CL_ABGR, 4},
    {"RGBx", CL_RGBx, 4},
    {"sRGBA", CL_sRGBA, 4},
    {"sBGRA", CL_sBGRA, 4},
    {"sRGBx", CL_sRGBx, 4},
    {0},
};
const NamedConstant image_channel_types[] = {
    {"SNORM_INT8", CL_SNORM_INT8, 1},
    {"SNORM_INT16", CL_SNORM_INT16, 2},
    {"UNORM_INT8", CL_UNORM_INT8, 1},
    {"UNORM_INT16", CL_UNORM_INT16, 2},
    {"SIGNED_INT8", CL_SIGNED_INT8, 1},
    {"SIGNED_INT16", CL_SIGNED_INT16, 2},
    {"SIGNED_INT32", CL_SIGNED_INT32, 4},
    {"UNSIGNED_INT8", CL_UNSIGNED_INT8, 1},
    {"UNSIGNED_INT16", CL_UNSIGNED_INT16, 2},
    {"UNSIGNED_INT32", CL_UNSIGNED_INT32, 4},
    {"HALF_FLOAT", CL_HALF_FLOAT, 2},
    {"FLOAT", CL_FLOAT, 4},
    /* These pack a whole pixel. */
    {"UNORM_SHORT_565", CL_UNORM_SHORT_565, 2},
    {"UNORM_SHORT_555", CL_UNORM_SHORT_555, 2},
    {"UNORM_INT_101010", CL_UNORM_INT_101010, 4},
    {"UNORM_INT_101010_2", CL_UNORM_INT_101010_2, 4},
    {0},
};
const NamedConstant sampler_addressing_modes[] = {
    {"NONE", CL_ADDRESS_NONE},
    {"CLAMP_TO_EDGE", CL_ADDRESS_CLAMP_TO_EDGE},
    {"CLAMP", CL_ADDRESS_CLAMP},
    {"REPEAT", CL_ADDRESS_REPEAT},
    {"MIRRORED_REPEAT", CL_ADDRESS_MIRRORED_REPEAT},
    {0},
};
const NamedConstant sampler_filter_modes[] = {
    {"NEAREST", CL_FILTER_NEAREST}, {"LINEAR", CL_FILTER_LINEAR}, {0}};

const NamedConstant *constant_with_value(const NamedConstant *table, cl_uint value)
{
    while (table->name && table->value != value)
        table++;
    return table;
}

bool is_image_array(cl_mem_object_type type)
{
    return type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
}

size_t pixel_bytes(cl_image_format format)
{
    cl_uint order = format.image_channel_order, type = format.image_channel_data_type;
    size_t bytes = constant_with_value(image_channel_types, type)->size;
    bool is_rgb = order == CL_RGB || order == CL_RGBx;
    if (type == CL_UNORM_SHORT_565 || type == CL_UNORM_SHORT_555 || type == CL_UNORM_INT_101010)
        return is_rgb ? bytes : 0;
    if (type == CL_UNORM_INT_101010_2)
        return order == CL_RGBA ? bytes : 0;
    return is_rgb ? 0 : bytes * constant_with_value(image_channel_orders, order)->size;
}
