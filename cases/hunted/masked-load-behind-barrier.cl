/*!
#@ asks: Can an item load from a masked index, behind a barrier under a condition?
#@ story: The kernel crashed.
#@ source: clcanary hunt, on Intel CPU runtime 2026.2
#@ rule: C-BARRIER

[config]
name: masked-load-behind-barrier
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 8 0 0
local_size: 8 0 0
arg_in: 0 int 3
arg_in: 1 buffer int[8] 1 2 3 4 5 6 7 8
arg_in: 2 buffer int[8] repeat 0
arg_out: 2 buffer int[8] 1 2 3 4 5 6 7 8
!*/

kernel void reduced(int given, global const int *in, global int *out)
{
    int value = 1;
    if (given) {
        barrier(CLK_LOCAL_MEM_FENCE);
        value = in[get_global_id(0) & 63];
    }
    out[get_local_id(0)] = value;
}
