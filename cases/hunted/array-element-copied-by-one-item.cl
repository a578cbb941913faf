/*!
#@ asks: Can one item copy an element of a private array that the group's id chooses?
#@ story: The kernel crashed.
#@ source: clcanary hunt, on Intel CPU runtime 2026.2
#@ rule: C-SEMANTICS

[config]
name: array-element-copied-by-one-item
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 16 0 0
local_size: 16 0 0
arg_in: 0 buffer int[16] repeat 0
arg_out: 0 buffer int[16] repeat 0
!*/

kernel void reduced(global int *out)
{
    int id = get_local_id(0);
    int items[3] = {0, get_local_id(0)};
    if (get_local_id(0)) {} else
        items[2] = items[(int)get_group_id(0) % 3];
    out[id] = items[2];
}
