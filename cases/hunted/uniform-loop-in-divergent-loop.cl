/*!
#@ asks: Does each item make its own number of rounds, when an inner loop is the same for all?
#@ story: Some items made the rounds of others, though the kernel has no barrier.
#@ source: clcanary hunt, on PoCL 7.1 CPU
#@ rule: C-SEMANTICS

[config]
name: uniform-loop-in-divergent-loop
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 4 0 0
local_size: 4 0 0
arg_in: 0 int 1
arg_in: 1 buffer int[4] 0 0 0 0
arg_out: 1 buffer int[4] 1 2 5 10
!*/

kernel void reduced(int given, global int *out)
{
    int value = 1;
    int step = 0;
    do {
        step++;
        for (int inner = 0; inner < given; inner = 1)
            value += get_local_id(0);
    } while (step < get_local_id(0));
    out[get_local_id(0)] = value;
}
