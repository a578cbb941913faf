/*!
#@ asks: Does a group find the least and greatest value with a strided scan and a tree of barriers?
#@ story: This everyday reduction gave wrong extremes with the optimiser on, and right ones with it
#@ story: off.
#@ source: PoCL 4.0 CPU; https://github.com/pocl/pocl/issues/1390
#@ rule: C-BARRIER
#@ needs: full-profile

[config]
name: strided-scan-then-tree-min-max
dimensions: 1
# The arrays take 1 KB, which may be all of an embedded device's local memory.

[test]
name: 128 items
kernel_name: min_max
global_size: 128 0 0
local_size: 128 0 0
arg_in: 1 buffer int[1] 1000
arg_in: 2 buffer int[1000] repeat 2 -3 5 1 -7 4 -1
arg_out: 0 buffer int[2] -6986 4980

[test]
name: 24 items
kernel_name: min_max
global_size: 24 0 0
local_size: 24 0 0
arg_in: 1 buffer int[1] 100
arg_in: 2 buffer int[100] repeat 2 -3 5 1 -7 4 -1
arg_out: 0 buffer int[2] -665 465

[test]
name: integer sum with a halving step
kernel_name: sum
global_size: 16 0 0
local_size: 16 0 0
arg_in: 1 buffer int[1] 100
arg_in: 2 buffer int[100] repeat 2 -3 5 1 -7 4 -1
arg_out: 0 buffer int[1] 480
!*/

/* Element p counts as p times its weight, so that the extremes come in the last round of a scan. */

kernel void min_max(global int *restrict out, global const int *restrict count,
                    global const int *restrict weights)
{
    local float lows[128], highs[128];
    float low = MAXFLOAT, high = -MAXFLOAT;
    uint n = count[0];
    for (uint p = get_local_id(0); p < n; p += get_local_size(0)) {
        low = min(low, (float)(weights[p] * (int)p));
        high = max(high, (float)(weights[p] * (int)p));
    }
    lows[get_local_id(0)] = low;
    highs[get_local_id(0)] = high;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint gap = 1; gap < get_local_size(0); gap *= 2) {
        size_t me = get_local_id(0);
        if (me + gap < get_local_size(0) && me % (2 * gap) == 0) {
            lows[me] = min(lows[me], lows[me + gap]);
            highs[me] = max(highs[me], highs[me + gap]);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (get_local_id(0) == 0) {
        out[0] = (int)lows[0];
        out[1] = (int)highs[0];
    }
}

kernel void sum(global int *restrict out, global const int *restrict count,
                global const int *restrict weights)
{
    local int totals[16];
    size_t me = get_local_id(0);
    int total = 0;
    uint n = count[0];
    for (uint p = me; p < n; p += get_local_size(0))
        total += weights[p] * (int)p;
    totals[me] = total;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint gap = get_local_size(0) / 2; gap > 0; gap /= 2) {
        if (me < gap)
            totals[me] += totals[me + gap];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (me == 0)
        out[0] = totals[0];
}
