#ifndef NUMBER
#define NUMBER 0
#endif
#ifndef FLAG
#define FLAG 0
#endif

// The arithmetic is on small whole numbers, and rounded, so no option can change its result.
kernel void object_options(global uint *out, float factor)
{
    out[0] = (uint)(factor * factor + 1.5f);
    out[1] = NUMBER;
    out[2] = FLAG;
#ifdef __FAST_RELAXED_MATH__
    out[3] = 1;
#else
    out[3] = 0;
#endif
#ifdef __OPENCL_C_VERSION__
    out[4] = __OPENCL_C_VERSION__;
#endif
}
