/*!
#@ asks: Does a loop leave the value that a float had before its last step?
#@ story: The kernel gave the value after that step, -39 and not -29.
#@ source: clcanary hunt, on Intel CPU runtime 2026.2
#@ rule: C-SEMANTICS

[config]
name: float-from-the-round-before
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0
arg_in: 0 int 4
arg_in: 1 buffer int[1] 0
arg_out: 1 buffer int[1] -29
!*/

kernel void reduced(int rounds, global int *out)
{
    float level = 0.0f;
    int last = 0;
    for (int i = 0; i < rounds; i++) {
        float before = level;
        level = before - 9.75f;
        last = before;
    }
    out[0] = last;
}
