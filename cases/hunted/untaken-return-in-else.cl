/*!
#@ asks: Does a variable keep its value across a barrier, for an item that could have returned?
#@ story: The item on the side of the untaken return got the value of the other side.
#@ source: clcanary hunt, on PoCL 7.1 CPU
#@ rule: C-BARRIER

[config]
name: untaken-return-in-else
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 2 0 0
local_size: 2 0 0
arg_in: 0 int 4
arg_in: 1 buffer int[2] 0 0
arg_out: 1 buffer int[2] 1 1
!*/

kernel void reduced(int given, global int *out)
{
    int value = 1;
    if (get_local_id(0)) {
        if (given)
            value = get_local_id(0);
    } else {
        if (given >= 1000)
            return;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_local_id(0)] = value;
}
