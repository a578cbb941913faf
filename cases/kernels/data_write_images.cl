/* Each item writes its own pixel. There are how.y colours, given as bits, which repeat. */

enum { AS_FLOAT, AS_INT, AS_UINT }; /* how.x */

#define WRITER(name, Image, axes) \
    kernel void name(global const uint4 *colours, uint2 how, write_only Image image) \
    { \
        int4 id = (int4)((int)get_global_id(0), (int)get_global_id(1), (int)get_global_id(2), 0); \
        size_t index = (id.z * get_global_size(1) + id.y) * get_global_size(0) + id.x; \
        uint4 colour = colours[index % how.y]; \
        if (how.x == AS_FLOAT) \
            write_imagef(image, id.axes, as_float4(colour)); \
        else if (how.x == AS_INT) \
            write_imagei(image, id.axes, as_int4(colour)); \
        else \
            write_imageui(image, id.axes, colour); \
    }

WRITER(write_2d, image2d_t, xy)
#if __OPENCL_C_VERSION__ >= 120
WRITER(write_1d, image1d_t, x)
WRITER(write_1d_buffer, image1d_buffer_t, x)
WRITER(write_1d_array, image1d_array_t, xy)
#ifndef __EMBEDDED_PROFILE__
WRITER(write_2d_array, image2d_array_t, xyzw)
#endif
#endif
#ifdef cl_khr_3d_image_writes
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
WRITER(write_3d, image3d_t, xyzw)
#endif
