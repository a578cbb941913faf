/*!
#@ asks: Does a kernel build whose loop adds up its own counter?
#@ story: The optimiser made a formula with 33-bit integers of it, which the driver could not run.
#@ source: clcanary hunt, on Oclgrind 21.10
#@ rule: C-SEMANTICS

[config]
name: sum-of-a-counting-loop
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0
arg_in: 0 buffer int[1] 0
arg_out: 0 buffer int[1] 1
!*/

kernel void reduced(global int *out)
{
    int id = get_global_id(0);
    int value = 1;
    for (int step = 0; step < get_global_id(0); step++)
        value += step;
    out[id] = value;
}
