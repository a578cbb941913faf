/*!
#@ asks: Does a kernel run that has a barrier under a condition, in a loop that no item enters?
#@ story: The compiler gave up on the loop's counter, and aborted the process.
#@ source: clcanary hunt, on PoCL 7.1 CPU
#@ rule: C-BARRIER

[config]
name: barrier-in-loop-never-entered
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0
!*/

kernel void reduced(void)
{
    for (int step = 0; get_local_id(0); step = 1) {
        if (step == 0)
            barrier(CLK_LOCAL_MEM_FENCE);
    }
}
