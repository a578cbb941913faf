/*!
#@ asks: Does a vector that some items doubled survive a barrier under a condition?
#@ story: They got it back undoubled.
#@ source: clcanary hunt, on Intel CPU runtime 2022.2
#@ rule: C-BARRIER

[config]
name: vector-across-conditional-barrier
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 8 0 0
local_size: 8 0 0
arg_in: 0 int 4
arg_in: 1 buffer int[8] repeat 0
arg_out: 1 buffer int[8] repeat 5
arg_in: 2 buffer int2[8] repeat 0
arg_out: 2 buffer int2[8] 1 0 4 2 6 4 8 6 10 8 12 10 14 12 16 14
!*/

kernel void reduced(int given, global int *out, global int2 *second_out)
{
    int value = 0;
    if (get_local_id(0))
        value = 1;
    int2 other = (int2)((int)get_local_id(0)) + (int2)(1, 0);
    if (value && (get_local_id(0) + 9))
        other += other;
    int third = get_local_id(0) + (value || get_global_id(0));
    if (given) {
        barrier(CLK_LOCAL_MEM_FENCE);
        third = 5;
    }
    out[get_local_id(0)] = third;
    second_out[get_local_id(0)] = other;
}
