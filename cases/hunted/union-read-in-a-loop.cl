/*!
#@ asks: Does a union's second member show its first, when it is read in a loop?
#@ story: It read as 0.
#@ source: clcanary hunt, on Mesa 22.3.6 Clover on llvmpipe
#@ rule: C-SEMANTICS

[config]
name: union-read-in-a-loop
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0
arg_in: 0 buffer int[1] 0
arg_out: 0 buffer int[1] 2
!*/

typedef union { int a; int b; } Either;

kernel void reduced(global int *out)
{
    int value = 8;
    int number = 2;
    Either whole = {number};
    do
        value = whole.b;
    while (get_local_id(0));
    out[0] = value;
}
