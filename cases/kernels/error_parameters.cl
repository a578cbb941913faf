// A parameter of each kind. These kernels are never launched.
typedef struct {
    uint whole;
    uchar narrow;
} Padded;

kernel void take_plain(global uint *out, constant uint *table, local uint *shared, uint scalar,
                       uchar narrow, float real, uint4 vector, Padded padded, uint unused)
{
    shared[0] = table[0] + scalar + narrow + (uint)real + vector.w + padded.narrow;
    out[0] = shared[get_local_id(0)];
}

#if defined(CL_VERSION_1_1) && !defined(__EMBEDDED_PROFILE__)
kernel void take_wide(global ulong *out, ulong wide, uint3 triple)
{
    out[0] = wide + triple.z;
}
#endif

#ifdef __IMAGE_SUPPORT__
kernel void take_images(read_only image2d_t source, write_only image2d_t target, sampler_t sampler)
{
    write_imagef(target, (int2)(0, 0), read_imagef(source, sampler, (int2)(0, 0)));
}

#if __OPENCL_C_VERSION__ >= 120 && !defined(__EMBEDDED_PROFILE__)
kernel void take_each_image(image1d_t row, image1d_buffer_t view, image1d_array_t rows,
                            image2d_t plane, image2d_array_t planes, image3d_t volume,
                            write_only image1d_t row_target, write_only image2d_array_t planes_target,
                            global int *out)
{
    out[0] = get_image_width(row) + get_image_width(view) + get_image_width(rows) +
             get_image_width(plane) + get_image_width(planes) + get_image_width(volume) +
             get_image_width(row_target) + get_image_width(planes_target);
}
#endif
#endif
