/*!
#@ asks: Can a branch that no item takes index a private array?
#@ story: The kernel crashed.
#@ source: clcanary hunt, on Intel CPU runtime 2026.2
#@ rule: C-SEMANTICS

[config]
name: array-index-in-untaken-branch
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 16 0 0
local_size: 16 0 0
arg_in: 0 int 4
arg_in: 1 buffer int[16] repeat 0
arg_out: 1 buffer int[16] repeat 1
!*/

kernel void reduced(int rounds, global int *out)
{
    int table[5] = {0, 0, 4, 1, get_local_id(0)};
    int value = 1;
    while (rounds > 0) {
        rounds--;
        if (get_local_id(0)) {} else {
            if (0 == get_num_groups(0))
                value = 0 >= table[rounds % 5];
        }
    }
    out[get_local_id(0)] = value;
}
