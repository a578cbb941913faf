kernel void data_count_up(global uchar *bytes, uint count)
{
    for (uint i = 0; i < count; i++)
        bytes[i]++;
}

#if __OPENCL_C_VERSION__ >= 200
typedef struct {
    global uchar *start, *end;
} Stretch;

kernel void count_up_through(global Stretch *stretch, uint count)
{
    for (uint i = 0; i < count; i++)
        stretch->start[i]++;
    stretch->end = stretch->start + count;
}
#endif
