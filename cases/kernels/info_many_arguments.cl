/* A kernel with COUNT arguments of one kind, up to 255. It writes the number that each one holds. */

#define TIMES_1(action, name) action(name)
#define TIMES_2(action, name) TIMES_1(action, name##0) TIMES_1(action, name##1)
#define TIMES_4(action, name) TIMES_2(action, name##0) TIMES_2(action, name##1)
#define TIMES_8(action, name) TIMES_4(action, name##0) TIMES_4(action, name##1)
#define TIMES_16(action, name) TIMES_8(action, name##0) TIMES_8(action, name##1)
#define TIMES_32(action, name) TIMES_16(action, name##0) TIMES_16(action, name##1)
#define TIMES_64(action, name) TIMES_32(action, name##0) TIMES_32(action, name##1)
#define TIMES_128(action, name) TIMES_64(action, name##0) TIMES_64(action, name##1)

#if COUNT & 1
#define SOME_1(action) TIMES_1(action, of_1_)
#else
#define SOME_1(action)
#endif
#if COUNT & 2
#define SOME_2(action) TIMES_2(action, of_2_)
#else
#define SOME_2(action)
#endif
#if COUNT & 4
#define SOME_4(action) TIMES_4(action, of_4_)
#else
#define SOME_4(action)
#endif
#if COUNT & 8
#define SOME_8(action) TIMES_8(action, of_8_)
#else
#define SOME_8(action)
#endif
#if COUNT & 16
#define SOME_16(action) TIMES_16(action, of_16_)
#else
#define SOME_16(action)
#endif
#if COUNT & 32
#define SOME_32(action) TIMES_32(action, of_32_)
#else
#define SOME_32(action)
#endif
#if COUNT & 64
#define SOME_64(action) TIMES_64(action, of_64_)
#else
#define SOME_64(action)
#endif
#if COUNT & 128
#define SOME_128(action) TIMES_128(action, of_128_)
#else
#define SOME_128(action)
#endif
#define EACH(action) \
    SOME_1(action) SOME_2(action) SOME_4(action) SOME_8(action) SOME_16(action) SOME_32(action) \
    SOME_64(action) SOME_128(action)

#if defined(OF_VALUES)
#define DECLARE(name) , uint name
#define USE(name) *out++ = name;
#elif defined(OF_BUFFERS)
#define DECLARE(name) , global const uint *name
#define USE(name) *out++ = *name;
#elif defined(OF_CONSTANTS)
#define DECLARE(name) , constant uint *name
#define USE(name) *out++ = *name;
#elif defined(OF_READ_IMAGES)
#define DECLARE(name) , read_only image2d_t name
#define USE(name) *out++ = read_imageui(name, (int2)0).x;
#elif defined(OF_WRITE_IMAGES)
#define DECLARE(name) , write_only image2d_t name
#define USE(name) write_imageui(name, (int2)0, (uint4)++number); *out++ = number;
#elif defined(OF_SAMPLERS)
#define OTHER , read_only image2d_t image
#define DECLARE(name) , sampler_t name
/* Left of the image, one sampler finds the edge and the next the border, which is 0. */
#define USE(name) *out++ = read_imageui(image, name, (int2)(-1, 0)).x;
#endif

#ifndef OTHER
#define OTHER
#endif

kernel void info_many_arguments(global uint *out EACH(DECLARE) OTHER)
{
    uint number = 0;
    EACH(USE)
}
