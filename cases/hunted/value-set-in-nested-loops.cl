/*!
#@ asks: Is a value kept that an inner loop sets, when the outer loop's rounds differ by item?
#@ story: The items that left the outer loop first lost it.
#@ source: clcanary hunt, on Intel CPU runtime 2022.2
#@ rule: C-SEMANTICS

[config]
name: value-set-in-nested-loops
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 8 0 0
local_size: 8 0 0
arg_in: 0 int 4
arg_in: 1 buffer int[8] repeat 0
arg_out: 1 buffer int[8] repeat 9
!*/

kernel void reduced(int given, global int *out)
{
    int in_group = get_local_id(0);
    int value = 0;
    int step = 0;
    do {
        step++;
        int inner = given;
        while (inner) {
            inner--;
            value = 9;
        }
    } while (step < in_group % 5);
    out[get_local_id(0)] = value;
}
