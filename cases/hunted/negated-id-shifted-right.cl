/*!
#@ asks: Does a negated id keep its sign when it is shifted to the right?
#@ story: The shift gave 0 in place of -1.
#@ source: clcanary hunt, on NVIDIA 580 on an H200
#@ rule: C-SEMANTICS

[config]
name: negated-id-shifted-right
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 2 0 0
local_size: 2 0 0
arg_in: 0 buffer int[2] 0 0
arg_out: 0 buffer int[2] 1 0
!*/

kernel void reduced(global int *out)
{
    int id = get_global_id(0);
    out[id] = 1 + (-id >> 8);
}
