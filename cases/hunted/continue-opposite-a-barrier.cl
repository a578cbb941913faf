/*!
#@ asks: Does a kernel build that has a barrier on one side of a branch, and a loop with continue
#@ asks: on the other?
#@ story: The compiler crashed.
#@ source: clcanary hunt, on Intel CPU runtime 2022.2
#@ rule: C-BARRIER

[config]
name: continue-opposite-a-barrier
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 2
global_size: 1 1 0
local_size: 1 1 0
arg_in: 0 int 2
arg_in: 1 buffer int[1] 0
arg_out: 1 buffer int[1] 0
!*/

kernel void reduced(int given, global int *out)
{
    int in_group = get_local_id(0) + get_local_id(1);
    if (given < 2)
        barrier(CLK_LOCAL_MEM_FENCE);
    else {
        int step = 0;
        while (step < get_local_id(0)) {
            step = 1;
            if (((in_group || (get_local_id(0) < given)) ? 3 : 4) != get_local_id(0))
                continue;
            in_group = 1;
        }
    }
    out[0] = in_group;
}
