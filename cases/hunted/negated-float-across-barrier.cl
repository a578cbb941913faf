/*!
#@ asks: Does a negated float that differs by item survive a barrier?
#@ story: It came back as 0, or as garbage.
#@ source: clcanary hunt, on Intel CPU runtime 2022.2
#@ rule: C-BARRIER

[config]
name: negated-float-across-barrier
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 2 0 0
local_size: 2 0 0
arg_in: 0 buffer int[2] 0 0
arg_out: 0 buffer int[2] 0 -1
!*/

kernel void reduced(global int *out)
{
    int value = -((float)get_local_id(0));
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_local_id(0)] = value;
}
