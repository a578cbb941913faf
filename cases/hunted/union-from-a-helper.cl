/*!
#@ asks: Does a kernel build that changes a union which a helper returned?
#@ story: The kernel could not be made.
#@ source: clcanary hunt, on Oclgrind 21.10
#@ rule: C-SEMANTICS

[config]
name: union-from-a-helper
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0
arg_in: 0 buffer int[1] 1
arg_out: 0 buffer int[1] 1
!*/

typedef union { int a[4]; int b[2]; } Either;

Either helper(global int *pointer)
{
    Either whole = {{7, 7, 7, *pointer}};
    return whole;
}

kernel void reduced(global int *data)
{
    Either second = helper(data);
    if (get_local_id(0))
        second.b[get_local_id(0)]++;
}
