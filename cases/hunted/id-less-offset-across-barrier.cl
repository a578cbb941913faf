/*!
#@ asks: Does a global id less its offset survive a barrier?
#@ story: From the seventeenth item on, the sum was 16 too small.
#@ source: clcanary hunt, on Intel CPU runtime 2026.2
#@ rule: C-BARRIER

[config]
name: id-less-offset-across-barrier
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 32 0 0
local_size: 32 0 0
global_offset: 3 0 0
arg_in: 0 buffer int[32] repeat 0
arg_out: 0 buffer int[32] 3 5 7 9 11 13 15 17 19 21 23 25 27 29 31 33 35 37 39 41 43 45 47 49 51 \
    53 55 57 59 61 63 65
arg_in: 1 buffer int[32] repeat 0
arg_out: 1 buffer int[32] repeat 3
!*/

kernel void reduced(global int *sums, global int *marks)
{
    int place = get_global_id(0) - get_global_offset(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    sums[get_local_id(0)] = get_local_id(0) + 3 + place;
    marks[place] = 3;
}
