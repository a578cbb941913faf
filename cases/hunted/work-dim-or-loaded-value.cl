/*!
#@ asks: Can a condition choose between get_work_dim() and a value in memory?
#@ story: The launch ended with an error, and older releases crashed.
#@ source: clcanary hunt, on PoCL 7.1 CPU
#@ rule: C-SEMANTICS
#@ needs: full-profile

[config]
name: work-dim-or-loaded-value
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0
arg_in: 0 int 2
arg_in: 1 buffer int[1] 5
arg_in: 2 buffer int[1] 1
arg_out: 2 buffer int[1] 1
!*/

kernel void reduced(int given, global const int *in, global int *counts)
{
    atomic_and(counts, given ? get_work_dim() : *in);
}
