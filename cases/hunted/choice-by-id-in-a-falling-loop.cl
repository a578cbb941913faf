/*!
#@ asks: Does each item add its own choice in a loop that counts down?
#@ story: Items above 3 added what only the first four should.
#@ source: clcanary hunt, on Intel CPU runtime 2026.2
#@ rule: C-SEMANTICS

[config]
name: choice-by-id-in-a-falling-loop
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 17 0 0
local_size: 17 0 0
arg_in: 0 int 1
arg_in: 1 buffer int[17] repeat 0
arg_out: 1 buffer int[17] 1 0 3 2 5 4 7 6 9 8 11 10 13 12 15 14 17
arg_in: 2 buffer int[17] repeat 0
arg_out: 2 buffer int[17] 2 2 2 2 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1
!*/

kernel void reduced(int rounds, global int *flips, global int *sums)
{
    int id = get_local_id(0);
    int flipped = 1;
    int mask = get_local_id(0);
    int sum = 1;
    for (int i = rounds; i; i--) {
        sum += (id > 3) ? ~i : 1;
        flipped ^= mask;
    }
    flips[get_local_id(0)] = flipped;
    sums[get_local_id(0)] = sum;
}
