/*!
#@ asks: Does assigning a struct of zeros replace every member?
#@ story: One member kept its old value.
#@ source: clcanary hunt, on Mesa 22.3.6 rusticl on llvmpipe
#@ rule: C-SEMANTICS

[config]
name: zeroed-struct-assigned
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0
arg_in: 0 buffer int[1] 0
arg_out: 0 buffer int[1] 0
!*/

typedef struct { char a; int b; int c; int d; } Record;

Record helper(int number)
{
    Record whole = {1, 4, 0, number};
    return whole;
}

kernel void reduced(global int *out)
{
    Record second = {0};
    Record third = helper(4);
    third = second;
    out[0] = third.b;
}
