/*!
#@ asks: Does a pointer that ?: chose see what is stored to its variable by name?
#@ story: The earlier value was read through the pointer again.
#@ source: clcanary hunt, on Mesa 26 rusticl on llvmpipe
#@ rule: C-SEMANTICS

[config]
name: pointer-from-a-choice
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 2 0 0
local_size: 2 0 0
arg_in: 0 buffer int[2] 0 0
arg_out: 0 buffer int[2] 6 5
!*/

kernel void reduced(global int *out)
{
    int value = 6;
    int other = 1;
    int *pointer = get_local_id(0) ? &value : &other;
    if ((0 > *pointer) < get_local_id(0))
        value = 1;
    *pointer += 4;
    out[get_local_id(0)] = value;
}
