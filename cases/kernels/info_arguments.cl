/* Only the declarations matter. No kernel has more constant arguments than any device allows. */

struct point {
    int x, y;
};
union either {
    int whole;
    float real;
};
typedef struct {
    float re, im;
} complex_number;
typedef uint counter;

kernel void pointers(global int *plain, local float *shared, constant short *fixed,
                     global const int *to_const, global int *const const_pointer,
                     global volatile int *to_volatile, global int *volatile volatile_pointer,
                     global int *restrict restricted, local const volatile uint *restrict all_three,
                     __global void  *  untyped, global unsigned char *bytes, global half *halves,
                     global float4 *vectors)
{
}

kernel void scalars(char a_char, uchar a_uchar, short a_short, unsigned short an_unsigned_short,
                    int an_int, unsigned int an_unsigned_int, float a_float, const int a_const,
                    volatile float a_volatile, private uint a_private)
{
}

kernel void vectors(char2 two, ushort3 three, int4 four, uchar8 eight, float16 sixteen)
{
}

kernel void own_types(counter renamed, complex_number by_typedef, struct point by_tag,
                      global complex_number *to_typedef, global const struct point *to_tag,
                      global union either *to_union)
{
}

#ifdef WITH_LONGS
kernel void longs(long a_long, unsigned long an_unsigned_long, global ulong2 *to_longs)
{
}
#endif

#ifdef __IMAGE_SUPPORT__
kernel void images(image2d_t by_default, read_only image1d_t line, write_only image2d_t written,
                   read_only image1d_buffer_t over_buffer, __read_only image1d_array_t lines,
                   read_only image2d_array_t layers, sampler_t a_sampler)
{
}
#endif

#ifdef WITH_READ_WRITE
kernel void read_write_images(read_write image2d_t both_ways)
{
}
#endif

#ifdef WITH_PIPES
kernel void pipes(read_only pipe int from, write_only pipe float4 to)
{
}
#endif
