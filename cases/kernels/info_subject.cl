/* One name is the start of another, and the kernels differ in their arguments and attributes. */

kernel void mark(global uint *out)
{
    *out = 1;
}

kernel __attribute__((reqd_work_group_size(1,1,1))) void mark_alone(global uint *out, uint value)
{
    *out = value;
}

kernel __attribute__((work_group_size_hint(2,3,4))) __attribute__((vec_type_hint(float4)))
void hinted(global uint *out, local uint *room, uint value)
{
    room[get_local_id(0)] = out[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = room[value % get_local_size(0)];
}

uint no_kernel(uint value)
{
    return value + 1;
}

#ifdef IS_BROKEN
#error This build is meant to fail.
#endif
