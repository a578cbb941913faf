/*!
#@ asks: Is an element of a private array updated once, when a loop follows?
#@ story: The addition before the loop was made again behind it, though the kernel has no barrier.
#@ source: clcanary hunt, on PoCL 7.1 CPU
#@ rule: C-SEMANTICS

[config]
name: array-updated-before-a-loop
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0
arg_in: 0 buffer int[1] 0
arg_out: 0 buffer int[1] 13
!*/

kernel void reduced(global int *out)
{
    int items[2] = {4};
    volatile int value = 1;
    items[get_local_id(0)] += 6;
    int step = 0;
    while (step < 4) {
        step++;
        value = 1;
    }
    out[0] = items[get_local_id(0)] + 3;
}
