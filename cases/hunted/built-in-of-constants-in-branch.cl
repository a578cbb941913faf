/*!
#@ asks: Does a built-in function of constants count, in a branch that only some items take?
#@ story: Its result was taken for 0.
#@ source: clcanary hunt, on Intel CPU runtime 2022.2
#@ rule: C-SEMANTICS

[config]
name: built-in-of-constants-in-branch
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 8 0 0
local_size: 8 0 0
arg_in: 0 buffer int[8] repeat 0
arg_out: 0 buffer int[8] 1 2 2 2 2 2 2 2
!*/

kernel void reduced(global int *out)
{
    int value = 1;
    if (get_local_id(0))
        value += hadd(1, 1);
    out[get_local_id(0)] = value;
}
