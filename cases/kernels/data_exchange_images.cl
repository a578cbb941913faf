/* Each item exchanges its own pixel with its own colour, which is given as bits. */

enum { AS_FLOAT, AS_INT, AS_UINT };

#define EXCHANGER(name, Image, axes) \
    kernel void name(global uint4 *colours, uint reading, read_write Image image) \
    { \
        int4 id = (int4)((int)get_global_id(0), (int)get_global_id(1), (int)get_global_id(2), 0); \
        size_t index = (id.z * get_global_size(1) + id.y) * get_global_size(0) + id.x; \
        uint4 colour = colours[index]; \
        if (reading == AS_FLOAT) { \
            colours[index] = as_uint4(read_imagef(image, id.axes)); \
            write_imagef(image, id.axes, as_float4(colour)); \
        } else if (reading == AS_INT) { \
            colours[index] = as_uint4(read_imagei(image, id.axes)); \
            write_imagei(image, id.axes, as_int4(colour)); \
        } else { \
            colours[index] = read_imageui(image, id.axes); \
            write_imageui(image, id.axes, colour); \
        } \
    }

EXCHANGER(exchange_1d, image1d_t, x)
EXCHANGER(exchange_1d_buffer, image1d_buffer_t, x)
EXCHANGER(exchange_1d_array, image1d_array_t, xy)
EXCHANGER(exchange_2d, image2d_t, xy)
#ifndef __EMBEDDED_PROFILE__
EXCHANGER(exchange_2d_array, image2d_array_t, xyzw)
#endif
#ifdef cl_khr_3d_image_writes
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
EXCHANGER(exchange_3d, image3d_t, xyzw)
#endif
