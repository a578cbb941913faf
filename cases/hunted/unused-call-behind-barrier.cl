/*!
#@ asks: Can a helper that reads the local id be called behind a barrier?
#@ story: The kernel crashed.
#@ source: clcanary hunt, on Mesa 26 rusticl on llvmpipe
#@ rule: C-BARRIER

[config]
name: unused-call-behind-barrier
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0
arg_in: 0 buffer int[1] 0
arg_out: 0 buffer int[1] 1
arg_in: 1 buffer int[1] 0
arg_out: 1 buffer int[1] 1
arg_in: 2 buffer int[1] 0
arg_out: 2 buffer int[1] 2
!*/

int helper(void)
{
    return get_local_id(0) ? 4 : get_local_id(0);
}

kernel void reduced(global int *out, global int *second_out, global int *third_out)
{
    int value = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    value = helper();
    out[get_local_id(0)] = 1;
    second_out[0] = 1;
    third_out[get_local_id(0)] = 2;
}
