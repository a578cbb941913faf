/*!
#@ asks: Does a loaded value survive a store to the same place and a barrier?
#@ story: The load was repeated behind the barrier. One item is enough to show it.
#@ source: clcanary hunt, on PoCL 7.1 CPU
#@ rule: C-BARRIER

[config]
name: load-before-store-and-barrier
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0
arg_in: 0 buffer int[1] 1
arg_out: 0 buffer int[1] 2
arg_in: 1 buffer int[1] 0
arg_out: 1 buffer int[1] 1
!*/

kernel void reduced(global int *data, global int *out)
{
    int value = data[get_local_id(0)];
    data[0] = 2;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[0] = value;
}
