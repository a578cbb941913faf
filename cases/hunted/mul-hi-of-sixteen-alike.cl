/*!
#@ asks: Does mul_hi build for two int16 whose lanes are all alike?
#@ story: The compiler crashed.
#@ source: clcanary hunt, on NVIDIA 580 on an H200
#@ rule: C-SEMANTICS

[config]
name: mul-hi-of-sixteen-alike
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 2
global_size: 2 2 0
local_size: 2 2 0
arg_in: 0 int 4
arg_in: 1 buffer uint[1] 4294967289
arg_out: 1 buffer uint[1] 4294967289
arg_in: 2 buffer int16[4] repeat 0
arg_out: 2 buffer int16[4] repeat 0
!*/

kernel void reduced(int given, global uint *data, global int16 *out)
{
    int in_group = get_local_id(0) + get_local_size(0) * get_local_id(1);
    int id = get_group_id(0) + get_num_groups(0) * get_group_id(1) + in_group;
    int value = in_group - id;
    int16 other = mul_hi((int16)(value), (int16)(given));
    if (given) {} else
        data[id] = given;
    out[id] = other;
}
