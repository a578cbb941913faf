/*!
#@ asks: Does a loop of three rounds make three, when it has two breaks that are not taken?
#@ story: It made four.
#@ source: clcanary hunt, on Mesa 26 rusticl on llvmpipe
#@ rule: C-SEMANTICS

[config]
name: loop-with-two-breaks
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0
arg_in: 0 buffer int[1] 0
arg_out: 0 buffer int[1] 3
!*/

kernel void reduced(global int *out)
{
    int in_group = get_local_id(0);
    int value = 0;
    int step = 3;
    while (step) {
        step--;
        value++;
        if (in_group > step)
            break;
        if (get_local_id(0))
            break;
    }
    out[0] = value;
}
