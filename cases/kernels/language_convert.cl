// Each of the first `items` items converts a scalar or a vector from `in` to `out`.
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#if defined(cl_khr_fp16) && defined(USES_HALF_VALUES)
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

#define IN(type) ((global const type *)in)
#define OUT(type) ((global type *)out)
#define vload(place, from) (from)[place]
#define vstore(value, place, to) (to)[place] = (value)

kernel void language_convert(int row, global uchar *out, global const uchar *in, uint items)
{
    size_t id = get_global_id(0);
    if (id < items)
        switch (row) {
    ROWS
        }
}
