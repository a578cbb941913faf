/*!
#@ asks: Does a store to a union last, when it stands on both sides of a barrier that is not
#@ asks: taken?
#@ story: The member read as 0.
#@ source: clcanary hunt, on Intel CPU runtime 2026.2
#@ rule: C-BARRIER

[config]
name: union-around-untaken-barrier
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0
arg_in: 0 int 2
arg_in: 1 buffer int[1] 0
arg_out: 1 buffer int[1] 1
!*/

typedef union { int a; int b[4]; int c[2]; } Either;

kernel void reduced(int given, global int *out)
{
    Either whole = {1};
    int value = 0;
    if (given)
        value = get_local_id(0);
    whole.c[0] = 1;
    if (given < 2)
        barrier(CLK_LOCAL_MEM_FENCE);
    whole.c[0] = 1;
    out[get_global_id(0)] = whole.c[value];
}
