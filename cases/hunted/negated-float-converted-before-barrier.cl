/*!
#@ asks: Does a kernel build that converts a negated float before a barrier?
#@ story: The compiler crashed.
#@ source: clcanary hunt, on Intel CPU runtime 2026.2
#@ rule: GEN-VALID

[config]
name: negated-float-converted-before-barrier
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0
arg_in: 0 buffer int[1] 7
arg_out: 0 buffer int[1] 0
!*/

kernel void reduced(global int *out)
{
    float id = get_local_id(0);
    int difference = get_local_id(0) + convert_int(-id);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[0] = difference;
}
