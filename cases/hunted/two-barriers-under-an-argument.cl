/*!
#@ asks: Does every item go on after two barriers, each under a condition on an argument?
#@ story: The first item did not store its result.
#@ source: clcanary hunt, on PoCL 7.1 CPU
#@ rule: C-BARRIER

[config]
name: two-barriers-under-an-argument
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 2 0 0
local_size: 2 0 0
arg_in: 0 int 2
arg_in: 1 buffer int[2] 0 0
arg_out: 1 buffer int[2] 4 4
!*/

kernel void reduced(int given, global int *out)
{
    if (given >= 0)
        barrier(CLK_LOCAL_MEM_FENCE);
    if (given == 0)
        barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = 4;
}
