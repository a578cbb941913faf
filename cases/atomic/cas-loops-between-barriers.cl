/*!
#@ asks: Do compare-and-swap loops work between barriers?
#@ story: The compiler crashed on a kernel whose atomic store, add and exchange were each a retry
#@ story: loop.
#@ source: PoCL CPU, 2024; https://github.com/pocl/pocl/issues/1509
#@ rule: C-ATOMIC
#@ needs: full-profile

[config]
name: cas-loops-between-barriers
dimensions: 1
# An embedded device may lack the atomic_ functions, and no query tells.
clc_version_min: 11

[test]
name: local counter
kernel_name: local_counter
global_size: 12 0 0
local_size: 12 0 0
arg_in: 0 buffer int[12] repeat -1
arg_out: 0 buffer int[12] repeat 29

[test]
name: global counter and two groups
kernel_name: global_counter
global_size: 10 0 0
local_size: 5 0 0
arg_in: 0 buffer int[1] 5
arg_in: 1 int 3
arg_out: 0 buffer int[1] 170
!*/

/* Sets *cell to scale * *cell + term. A retry means that another item got through, so none spins
 * for ever, and the cell is read only by the atomic function, so there is no race. */
#define UPDATE(cell, scale, term) \
    for (int guess = 0, seen; \
         (seen = atomic_cmpxchg(cell, guess, (scale) * guess + (term))) != guess;) \
        guess = seen

kernel void local_counter(global int *out)
{
    local int counter;
    size_t me = get_local_id(0);
    if (me == 0)
        counter = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    UPDATE(&counter, 0, 5);
    barrier(CLK_LOCAL_MEM_FENCE);
    UPDATE(&counter, 1, 2);
    barrier(CLK_LOCAL_MEM_FENCE);
    UPDATE(&out[me], 0, counter);
}

kernel void global_counter(global int *counter, int rounds)
{
    for (int round = 0; round < rounds; round++) {
        UPDATE(counter, 1, (int)get_global_id(0) + 1);
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
}
