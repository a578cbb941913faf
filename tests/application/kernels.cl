#include "types.h"

kernel void add(global number *values)
{
    values[get_global_id(0)] += STEP;
}

int twice(int value)
{
    return 2 * value;
}

kernel void local_ids(global int *values)
{
    int i = get_global_id(0), unused = twice(i);
    for (int round = 0; round < 3; round++) {
        values[i + 64] += round;
    }
    values[i] = get_local_id(0);
}

kernel void roots(global float *values)
{
    values[get_global_id(0)] = sqrt(get_global_id(0) + 0.5f) * 1000;
}

kernel void tickets(global int *values)
{
    values[1 + atomic_inc(values)] = get_local_id(0);
}

kernel void racy(global int *values)
{
    values[0] = get_local_id(0) + 1;
}

/* Its barrier leaves global memory out, so a read races with a neighbour's later write. */
kernel void half_fenced(global int *values)
{
    int neighbour = values[get_global_id(0) ^ 1];
    barrier(CLK_LOCAL_MEM_FENCE);
    values[get_global_id(0)] = neighbour + get_local_id(0);
}

kernel void stray(global int *values)
{
    ((global int *)(size_t)values[8])[0] = 1;
}

kernel void kinds(global int *out, global const int *same, global int *part, global int *hidden,
                  local int *slots, Settings settings, global int *nothing)
{
    int i = get_global_id(0);
    slots[get_local_id(0)] = same[i + 64] + hidden[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = slots[15 - get_local_id(0)] * settings.sign + (nothing == 0);
    part[i] += settings.offsets[1];
}

kernel void pixels(global float *out, read_only image2d_t image, sampler_t sampler)
{
    out[get_global_id(0)] = read_imagef(image, sampler, (int2)(get_global_id(0), 0)).x;
}
