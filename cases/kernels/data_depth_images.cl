/* The kernels of data_read_images.cl and data_write_images.cl for depth images, which have types of
 * their own. A depth stands in for red. */
#pragma OPENCL EXTENSION cl_khr_depth_images : enable

int4 own_id(void)
{
    return (int4)((int)get_global_id(0), (int)get_global_id(1), (int)get_global_id(2), 0);
}

size_t own_index(void)
{
    return (own_id().z * get_global_size(1) + own_id().y) * get_global_size(0) + own_id().x;
}

#define KERNELS(suffix, Image, axes) \
    kernel void read_##suffix(global float4 *colours, float8 walk, uint2 how, \
                              read_only Image image, sampler_t sampler) \
    { \
        colours[own_index()] = (float4)(read_imagef(image, sampler, own_id().axes), 0, 0, 1); \
    } \
    kernel void write_##suffix(global const float4 *colours, uint2 how, write_only Image image) \
    { \
        write_imagef(image, own_id().axes, colours[own_index() % how.y].x); \
    }

KERNELS(2d, image2d_depth_t, xy)
KERNELS(2d_array, image2d_array_depth_t, xyzw)
