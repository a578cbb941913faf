/*!
#@ asks: Can items read an array of vectors in local memory from its end?
#@ story: The last lane of the last item held garbage.
#@ source: clcanary hunt, on Intel CPU runtime 2022.2
#@ rule: C-BARRIER

[config]
name: local-vectors-in-reverse
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 64 0 0
local_size: 64 0 0
arg_in: 0 buffer int2[64] repeat 0
arg_out: 0 buffer int2[64] repeat 4
!*/

kernel void reduced(global int2 *out)
{
    local int2 shared[64];
    shared[get_local_id(0)] = (int2)(4);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_local_id(0)] = shared[63 - get_local_id(0)];
}
