/*!
#@ asks: Does an image with no alpha channel read with alpha 1, inside and on the border?
#@ story: Reads from a one-channel image gave alpha 0.
#@ source: PoCL CPU, 2026; https://github.com/pocl/pocl/pull/2255
#@ rule: IM-READ

[config]
name: single-channel-image-alpha
dimensions: 1
need_image_support: true
# OpenCL 1.0 has no "constant sampler_t", and its embedded profile no CLK_ADDRESS_CLAMP.
clc_version_min: 11

[test]
name: one unsigned channel
kernel_name: read_unsigned
global_size: 1 0 0
local_size: 1 0 0
arg_in: 1 image uchar 10 20 30 40 image_type 2d image_width 2 image_height 2 image_channel_order R \
    image_channel_data_type UNSIGNED_INT8
arg_out: 0 buffer uint4[2] 40 0 0 1 0 0 0 1

[test]
name: one float channel
kernel_name: read_float
global_size: 1 0 0
local_size: 1 0 0
arg_in: 1 image float 10 20 30 40 image_type 2d image_width 2 image_height 2 image_channel_order R \
    image_channel_data_type FLOAT
arg_out: 0 buffer float4[2] 40 0 0 1 0 0 0 1

[test]
name: one signed channel
kernel_name: read_signed
global_size: 1 0 0
local_size: 1 0 0
arg_in: 1 image int -10 -20 -30 -40 image_type 2d image_width 2 image_height 2 image_channel_order \
    R image_channel_data_type SIGNED_INT32
arg_out: 0 buffer int4[2] -40 0 0 1 0 0 0 1
!*/

constant sampler_t border = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

kernel void read_unsigned(global uint4 *out, read_only image2d_t image)
{
    out[0] = read_imageui(image, border, (int2)(1, 1));
    out[1] = read_imageui(image, border, (int2)(-1, 0));
}

kernel void read_signed(global int4 *out, read_only image2d_t image)
{
    out[0] = read_imagei(image, border, (int2)(1, 1));
    out[1] = read_imagei(image, border, (int2)(-1, 0));
}

kernel void read_float(global float4 *out, read_only image2d_t image)
{
    out[0] = read_imagef(image, border, (int2)(1, 1));
    out[1] = read_imagef(image, border, (int2)(-1, 0));
}
