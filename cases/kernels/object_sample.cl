// Reads left of the image, so that the sampler decides.
kernel void object_sample(global uint *out, read_only image2d_t image, sampler_t sampler)
{
    out[0] = read_imageui(image, sampler, (int2)(-1, 0)).x;
}
