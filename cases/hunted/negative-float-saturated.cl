/*!
#@ asks: Does convert_uint_sat give 0 for a -1 that comes from a comparison?
#@ story: It gave the largest uint.
#@ source: clcanary hunt, on NVIDIA 580 on an H200
#@ rule: C-SEMANTICS

[config]
name: negative-float-saturated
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

kernel void reduced(global int *out)
{
    float number = -2.25f;
    for (int step = 0; get_local_id(0); step = 1)
        number *= 0.0f;
    out[0] = convert_uint_sat((float)((int)number >= 2) - 1.0f);
}
