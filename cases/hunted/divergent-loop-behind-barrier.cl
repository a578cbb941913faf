/*!
#@ asks: Does a loop end whose rounds differ by item, behind a barrier in another loop?
#@ story: The launch never ended.
#@ source: clcanary hunt, on PoCL 3.1 CPU
#@ rule: C-BARRIER
#@ tags: may-stall

[config]
name: divergent-loop-behind-barrier
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 2 0 0
local_size: 2 0 0
arg_in: 0 buffer int[2] 0 0
arg_out: 0 buffer int[2] 0 12
!*/

kernel void reduced(global int *out)
{
    float value = 0.0f;
    for (int step = 3; step; step--) {
        if (step <= 2) {
            barrier(CLK_LOCAL_MEM_FENCE);
            for (int inner = get_local_id(0); inner; inner--)
                value += 6.0f;
        }
    }
    out[get_local_id(0)] = value;
}
