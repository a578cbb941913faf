/*!
#@ asks: Do two floats feed each other in an inner loop behind a barrier?
#@ story: The kernel gave -14, as if it subtracted nothing. Every step here is exact.
#@ source: clcanary hunt, on Intel CPU runtime 2026.2
#@ rule: C-BARRIER

[config]
name: floats-in-a-loop-behind-barrier
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0
arg_in: 0 int 1
arg_in: 1 buffer float[1] 0
arg_out: 1 buffer float[1] 3.5
!*/

kernel void reduced(int rounds, global float *out)
{
    int id = get_local_id(0);
    uint one = id + get_work_dim();
    float first = -3.5f, second = 0;
    for (int i = 0; i < rounds; i += 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int left = 4; left; left--) {
            first = first - one * second;
            second = first + (float)(one & 63u) * second;
        }
    }
    out[0] = second;
}
