/*!
#@ asks: Does an array of int3 hold the constants that it starts with?
#@ story: The constants lay three ints apart, and were read four apart. Structs and constant
#@ story: memory go wrong likewise.
#@ source: clcanary hunt, on NVIDIA 580 on an H200
#@ rule: C-SEMANTICS

[config]
name: array-of-3-vectors
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 2 0 0
local_size: 2 0 0
arg_in: 0 buffer int[2] 0 0
arg_out: 0 buffer int[2] 1 4
!*/

kernel void reduced(global int *out)
{
    int3 items[2] = {(int3)(1), (int3)(4)};
    out[get_local_id(0)] = items[get_local_id(0)].z;
}
