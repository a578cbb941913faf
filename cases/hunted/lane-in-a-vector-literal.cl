/*!
#@ asks: Can a vector literal take one lane of a constant vector, after a shorter vector?
#@ story: The compiler crashed, on every driver of the lab. All of them use Clang.
#@ source: clcanary hunt, on NVIDIA 580 on an H200
#@ rule: C-SEMANTICS

[config]
name: lane-in-a-vector-literal
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0
!*/

kernel void reduced(void)
{
    int4 value = (int4)(6);
    value = (int4)((int2)(1), ((int4)(1)).x, 5);
}
