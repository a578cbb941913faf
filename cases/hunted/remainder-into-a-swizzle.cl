/*!
#@ asks: Does the remainder of a vector with a constant lane reach the lanes that it is assigned
#@ asks: to?
#@ story: The constant lane became 0.
#@ source: clcanary hunt, on NVIDIA 580 on an H200
#@ rule: C-SEMANTICS

[config]
name: remainder-into-a-swizzle
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0
arg_in: 0 buffer int4[1] 0 0 0 0
arg_out: 0 buffer int4[1] 0 4 1 1
!*/

kernel void reduced(global int4 *out)
{
    int value = get_local_id(0);
    int4 other = (int4)(1);
    other.yx = (int2)(4, value) % (int2)(9);
    out[0] = other;
}
