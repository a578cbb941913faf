/*!
#@ asks: Do integer coordinates give exact pixels in a program with both a sampler argument and a
#@ asks: constant sampler?
#@ story: A variant with a second unnormalised sampler, which the host makes and which clamps to the
#@ story: edge. It stands alone because one compiler crashes on a program with both kinds.
#@ source: Apple with an Intel GPU, macOS, 2020; https://github.com/ysh329/OpenCL-101/issues/37
#@ rule: IM-ADDRESS

[config]
name: normalized-sampler-with-int-coords-two-samplers
dimensions: 1
need_image_support: true
# OpenCL 1.0 has no "constant sampler_t", and its embedded profile no CLK_ADDRESS_CLAMP.
clc_version_min: 11

[test]
name: sampler as an argument
kernel_name: argument_sampler
dimensions: 2
global_size: 6 6 0
arg_in: 1 image uchar4 11 0 0 1 12 0 0 1 13 0 0 1 14 0 0 1 21 0 0 1 22 0 0 1 23 0 0 1 24 0 0 1 31 \
    0 0 1 32 0 0 1 33 0 0 1 34 0 0 1 41 0 0 1 42 0 0 1 43 0 0 1 44 0 0 1 image_type 2d image_width \
    4 image_height 4 image_channel_order RGBA image_channel_data_type UNSIGNED_INT8
arg_in: 2 sampler normalized_coords 0 addressing_mode CLAMP_TO_EDGE filter_mode NEAREST
arg_out: 0 buffer uint[36] 11 11 12 13 14 14 11 11 12 13 14 14 21 21 22 23 24 24 31 31 32 33 34 34 \
    41 41 42 43 44 44 41 41 42 43 44 44
!*/

constant sampler_t border = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

/* Never launched: it gives the program its other kind of sampler. */
kernel void constant_sampler(global uint *out, read_only image2d_t image)
{
    out[0] = read_imageui(image, border, (int2)(0, 0)).x;
}

/* Reads the image and a frame of one pixel around it. A pixel's digits are row and column. */
kernel void argument_sampler(global uint *out, read_only image2d_t image, sampler_t edge)
{
    int x = get_global_id(0), y = get_global_id(1);
    out[6 * y + x] = read_imageui(image, edge, (int2)(x - 1, y - 1)).x;
}
