/*!
#@ asks: Does an atomic function run in just one item, before a barrier in a loop?
#@ story: It left no trace in the counter.
#@ source: clcanary hunt, on PoCL 3.1 CPU
#@ rule: C-BARRIER
#@ needs: full-profile

[config]
name: atomic-in-loop-before-barrier
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 4 0 0
local_size: 2 0 0
arg_in: 0 buffer int[1] 1
arg_out: 0 buffer int[1] 7
!*/

kernel void reduced(global int *counts)
{
    volatile int value = 0;
    int step = 0;
    while (step < get_group_id(0)) {
        step = 1;
        if (value == get_local_id(0)) {
            do
                atomic_xor(counts, 6);
            while (get_local_id(0));
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
