/* Each item reads one colour, at walk.lo + walk.hi * its id, and stores its bits. */

enum { AS_FLOAT, AS_INT, AS_UINT };               /* how.x */
enum { AT_INTEGERS, AT_FLOATS, WITHOUT_SAMPLER }; /* how.y */

#define READ_BY(sampler, place) \
    (how.x == AS_FLOAT ? as_uint4(read_imagef(image, sampler, place)) \
     : how.x == AS_INT ? as_uint4(read_imagei(image, sampler, place)) \
                       : read_imageui(image, sampler, place))

#if __OPENCL_C_VERSION__ >= 120
#define READ(place) \
    (how.x == AS_FLOAT ? as_uint4(read_imagef(image, place)) \
     : how.x == AS_INT ? as_uint4(read_imagei(image, place)) \
                       : read_imageui(image, place))
#else
#define READ(place) (uint4)(0)
#endif

#define READ_IN_ANY_WAY(axes) \
    (how.y == AT_INTEGERS ? READ_BY(sampler, whole.axes) \
     : how.y == AT_FLOATS ? READ_BY(sampler, place.axes) \
                          : READ(whole.axes))

#define READER(name, Image, colour) \
    kernel void name(global uint4 *colours, float8 walk, uint2 how, read_only Image image, \
                     sampler_t sampler) \
    { \
        int4 id = (int4)((int)get_global_id(0), (int)get_global_id(1), (int)get_global_id(2), 0); \
        float4 place = walk.lo + walk.hi * convert_float4(id); \
        int4 whole = convert_int4(place); \
        colours[(id.z * get_global_size(1) + id.y) * get_global_size(0) + id.x] = colour; \
    }

READER(read_2d, image2d_t, READ_IN_ANY_WAY(xy))
#ifndef __EMBEDDED_PROFILE__
READER(read_3d, image3d_t, READ_IN_ANY_WAY(xyzw))
#endif
#if __OPENCL_C_VERSION__ >= 120
READER(read_1d, image1d_t, READ_IN_ANY_WAY(x))
READER(read_1d_buffer, image1d_buffer_t, READ(whole.x))
READER(read_1d_array, image1d_array_t, READ_IN_ANY_WAY(xy))
READER(read_2d_array, image2d_array_t, READ_IN_ANY_WAY(xyzw))
#endif
