/*!
#@ asks: Does an array of long3 hold its first value, when its initialiser leaves out the second?
#@ story: The third lane was 0.
#@ source: clcanary hunt, on Mesa 22.3.6 rusticl on llvmpipe
#@ rule: C-SEMANTICS
#@ needs: full-profile

[config]
name: short-initializer-of-long3s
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
    long3 items[2] = {(long3)(1L)};
    out[0] = items[0].z;
}
