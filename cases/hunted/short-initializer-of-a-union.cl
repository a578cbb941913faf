/*!
#@ asks: Can a union start with a value for its first member, which is the smallest?
#@ story: Making the kernel crashed the process. So did an array of two chars with one value.
#@ source: clcanary hunt, on Mesa 22.3.6 rusticl on llvmpipe
#@ rule: C-SEMANTICS

[config]
name: short-initializer-of-a-union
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

typedef union { char a; int b; int c; } Either;

kernel void reduced(global int *out)
{
    Either whole = {1};
    out[0] = whole.a;
}
