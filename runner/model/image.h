/* The names and sizes of OpenCL's images and samplers. */
#pragma once

#include "base/text.h"
#include "model/opencl_headers.h"

typedef struct {
    const char *name; /* the constant's, without its prefix */
    cl_uint value;
    size_t size; /* an image type's sides, an order's channels, or a channel's bytes */
} NamedConstant;

/* Each ends with a NULL name. */
extern const NamedConstant image_types[], image_channel_orders[], image_channel_types[];
extern const NamedConstant sampler_addressing_modes[], sampler_filter_modes[];

/* The table's end where it has no such value. */
const NamedConstant *constant_with_value(const NamedConstant *table, cl_uint value);
bool is_image_array(cl_mem_object_type type);
/* 0 where the order and the type do not go together. */
size_t pixel_bytes(cl_image_format format);
