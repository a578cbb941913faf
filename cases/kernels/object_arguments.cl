typedef struct {
    uint first, second, third;
} Triple;

// Writes what it was given, with 0 for a NULL buffer.
kernel void object_arguments(global uint *out, global const uint *plain, constant uint *fixed,
                             volatile local uint *room, uchar words, uint4 vector, Triple triple)
{
    out[0] = plain ? plain[0] : 0;
    out[1] = fixed ? fixed[0] : 0;
    for (uint i = 0; i < words; i++)
        room[i] = i + 1;
    out[2] = room[words - 1];
    out[3] = vector.w;
    out[4] = triple.third;
}

#ifdef __IMAGE_SUPPORT__
// Reads left of the image, so that the sampler decides.
kernel void object_sample(global uint *out, read_only image2d_t image, sampler_t sampler)
{
    out[0] = read_imageui(image, sampler, (int2)(-1, 0)).x;
}
#endif
