/*!
#@ asks: Do items take their own side of a branch that follows a barrier under a condition?
#@ story: All items lost the value that they had worked out there.
#@ source: clcanary hunt, on PoCL 3.1 CPU
#@ rule: C-BARRIER

[config]
name: branch-behind-conditional-barrier
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 5 0 0
local_size: 5 0 0
arg_in: 0 int 4
arg_in: 1 buffer int[5] 0 0 0 0 0
arg_out: 1 buffer int[5] 1 3 5 7 4
!*/

kernel void reduced(int given, global int *out)
{
    int id = get_local_id(0);
    int value = 0;
    if (given) {
        barrier(CLK_LOCAL_MEM_FENCE);
        value = get_local_id(0);
        if (id < 4)
            value += get_local_id(0) + 1;
    }
    for (int step = 0; step < 4; step++)
        value %= 8;
    out[id] = value;
}
