/*!
#@ asks: Does a union that a helper returns keep its value beside a volatile variable?
#@ story: It held what was stored to that variable.
#@ source: clcanary hunt, on NVIDIA 580 on an H200
#@ rule: C-SEMANTICS
#@ needs: full-profile

[config]
name: union-returned-by-value
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0
arg_in: 0 buffer int[1] 0
arg_out: 0 buffer int[1] 9
!*/

typedef union { ulong a[4]; ulong b[4]; int c[2]; } Either;

Either helper(void)
{
    Either whole = {{9}};
    if (get_local_id(0))
        whole.b[get_local_id(0)] = 0;
    return whole;
}

kernel void reduced(global int *out)
{
    Either second = helper();
    volatile int value = 1;
    value = 1;
    out[0] = second.a[get_local_id(0)];
}
