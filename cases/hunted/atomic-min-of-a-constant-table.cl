/*!
#@ asks: Does atomic_min take a value that each item reads from a constant table?
#@ story: The counter kept its first value.
#@ source: clcanary hunt, on Intel CPU runtime 2026.2
#@ rule: C-BARRIER
#@ needs: full-profile

[config]
name: atomic-min-of-a-constant-table
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 2 0 0
local_size: 2 0 0
arg_in: 0 buffer int[2] 0 0
arg_out: 0 buffer int[2] -2 -2
!*/

constant int table[2] = {1};

kernel void reduced(global int *out)
{
    local int counts[3];
    if (get_local_id(0))
        counts[2] = 9;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_min(counts + 2, ~table[get_local_id(0)]);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_local_id(0)] = counts[2];
}
