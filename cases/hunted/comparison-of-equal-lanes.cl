/*!
#@ asks: Does comparing two vectors give -1 in each lane, when all lanes are alike?
#@ story: It gave 1.
#@ source: clcanary hunt, on Oclgrind 21.10
#@ rule: C-SEMANTICS

[config]
name: comparison-of-equal-lanes
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0
arg_in: 0 buffer int2[1] 0 0
arg_out: 0 buffer int2[1] -1 -1
!*/

kernel void reduced(global int2 *out)
{
    int id = get_local_id(0);
    out[0] = (int2)(id) == (int2)(0);
}
