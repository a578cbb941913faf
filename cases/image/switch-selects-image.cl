/*!
#@ asks: Does each branch of a switch read the image that it names?
#@ story: With the optimiser on, the branches read the wrong images. A chain of if statements failed
#@ story: too, at a higher level of optimisation.
#@ source: AMD ROCm, RX 560 and others, 2020; https://github.com/ROCm/ROCm-OpenCL-Runtime/issues/103
#@ rule: C-SEMANTICS

[config]
name: switch-selects-image
dimensions: 1
need_image_support: true
# OpenCL 1.0 has no "constant sampler_t", and its embedded profile no CLK_ADDRESS_CLAMP.
clc_version_min: 11

[test]
name: switch
kernel_name: by_switch
global_size: 16 0 0
arg_in: 1 image float4 100 0 0 1 image_type 2d image_width 1 image_height 1 image_channel_order \
    RGBA image_channel_data_type FLOAT
arg_in: 2 image float4 200 0 0 1 image_type 2d image_width 1 image_height 1 image_channel_order \
    RGBA image_channel_data_type FLOAT
arg_in: 3 image float4 300 0 0 1 image_type 2d image_width 1 image_height 1 image_channel_order \
    RGBA image_channel_data_type FLOAT
arg_in: 4 image float4 400 0 0 1 image_type 2d image_width 1 image_height 1 image_channel_order \
    RGBA image_channel_data_type FLOAT
arg_out: 0 buffer float[16] repeat 100 200 300 400

[test]
name: chain of ifs
kernel_name: by_ifs
global_size: 16 0 0
arg_in: 1 image float4 100 0 0 1 image_type 2d image_width 1 image_height 1 image_channel_order \
    RGBA image_channel_data_type FLOAT
arg_in: 2 image float4 200 0 0 1 image_type 2d image_width 1 image_height 1 image_channel_order \
    RGBA image_channel_data_type FLOAT
arg_in: 3 image float4 300 0 0 1 image_type 2d image_width 1 image_height 1 image_channel_order \
    RGBA image_channel_data_type FLOAT
arg_in: 4 image float4 400 0 0 1 image_type 2d image_width 1 image_height 1 image_channel_order \
    RGBA image_channel_data_type FLOAT
arg_out: 0 buffer float[16] repeat 100 200 300 400
!*/

constant sampler_t border = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

#define RED_OF(image) read_imagef(image, border, (int2)(0, 0)).x

kernel void by_switch(global float *out, read_only image2d_t a, read_only image2d_t b,
                      read_only image2d_t c, read_only image2d_t d)
{
    size_t id = get_global_id(0);
    float red;
    switch (id & 3) {
    case 0: red = RED_OF(a); break;
    case 1: red = RED_OF(b); break;
    case 2: red = RED_OF(c); break;
    default: red = RED_OF(d); break;
    }
    out[id] = red;
}

kernel void by_ifs(global float *out, read_only image2d_t a, read_only image2d_t b,
                   read_only image2d_t c, read_only image2d_t d)
{
    size_t id = get_global_id(0);
    if (id % 4 == 0)
        out[id] = RED_OF(a);
    else if (id % 4 == 1)
        out[id] = RED_OF(b);
    else if (id % 4 == 2)
        out[id] = RED_OF(c);
    else
        out[id] = RED_OF(d);
}
