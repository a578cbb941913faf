/*!
#@ asks: Does a kernel run that reads its id on one side of a branch, and has a barrier on the
#@ asks: other?
#@ story: The kernel crashed.
#@ source: clcanary hunt, on PoCL 5.0 CPU
#@ rule: C-BARRIER

[config]
name: id-in-place-of-a-barrier
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 4 0 0
local_size: 4 0 0
arg_in: 0 int 4
arg_in: 1 buffer int[4] 0 0 0 0
arg_out: 1 buffer int[4] 0 1 2 3
!*/

kernel void reduced(int given, global int *out)
{
    int id = get_local_id(0);
    int value = 1;
    if (given)
        value = get_local_id(0);
    else
        barrier(CLK_LOCAL_MEM_FENCE);
    out[id] = value;
}
