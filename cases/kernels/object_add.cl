#ifndef EXTRA
#define EXTRA 0
#endif

kernel void object_add(global uint *sums, uint addend)
{
    sums[get_global_id(0)] += addend + EXTRA;
}
