/*!
#@ asks: Can a union's char be read after its int was shifted in a loop?
#@ story: A constant that was added to it went missing.
#@ source: clcanary hunt, on Oclgrind 21.10
#@ rule: C-SEMANTICS

[config]
name: char-of-a-shifted-union
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0
arg_in: 0 buffer int[1] 0
arg_out: 0 buffer int[1] 3
!*/

typedef union { int a; int b[2]; char c; } Either;

kernel void reduced(global int *out)
{
    Either whole = {get_local_id(0)};
    int step = 0;
    while (step < 2) {
        step++;
        whole.a <<= get_local_id(0);
    }
    out[0] = 3 + whole.c;
}
