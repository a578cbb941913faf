/*!
#@ asks: Do integer coordinates give exact pixels through an unnormalised sampler?
#@ story: A sampler marked as normalised gave the intended results on several GPUs and wrong ones on
#@ story: a Mac, until it was marked unnormalised. Integer coordinates are undefined with a
#@ story: normalised sampler, so this case runs the corrected form.
#@ source: Apple with an Intel GPU, macOS, 2020; https://github.com/ysh329/OpenCL-101/issues/37
#@ rule: IM-ADDRESS

[config]
name: normalized-sampler-with-int-coords
dimensions: 1
need_image_support: true
# OpenCL 1.0 has no "constant sampler_t", and its embedded profile no CLK_ADDRESS_CLAMP.
clc_version_min: 11

[test]
name: sampler in the source
kernel_name: constant_sampler
dimensions: 2
global_size: 6 6 0
arg_in: 1 image uchar4 11 0 0 1 12 0 0 1 13 0 0 1 14 0 0 1 21 0 0 1 22 0 0 1 23 0 0 1 24 0 0 1 31 \
    0 0 1 32 0 0 1 33 0 0 1 34 0 0 1 41 0 0 1 42 0 0 1 43 0 0 1 44 0 0 1 image_type 2d image_width \
    4 image_height 4 image_channel_order RGBA image_channel_data_type UNSIGNED_INT8
arg_out: 0 buffer uint[36] 0 0 0 0 0 0 0 11 12 13 14 0 0 21 22 23 24 0 0 31 32 33 34 0 0 41 42 43 \
    44 0 0 0 0 0 0 0
!*/

constant sampler_t border = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

/* Reads the image and a frame of one pixel around it. A pixel's digits are row and column. */
kernel void constant_sampler(global uint *out, read_only image2d_t image)
{
    int x = get_global_id(0), y = get_global_id(1);
    out[6 * y + x] = read_imageui(image, border, (int2)(x - 1, y - 1)).x;
}
