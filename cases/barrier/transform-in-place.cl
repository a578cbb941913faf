/*!
#@ asks: Do vectors read from a buffer survive a barrier after which that buffer is overwritten?
#@ story: A Fourier transform in place came out wrong with no error. The compiler had moved each
#@ story: item's read behind the barrier, where it saw what other items had stored by then.
#@ source: clFFT 2.12 on PoCL 7.1, reduced by clcanary diagnose
#@ rule: C-BARRIER

[config]
name: transform-in-place
dimensions: 1
global_size: 8 0 0
local_size: 8 0 0

[test]
name: reversed
kernel_name: reverse
arg_in: 0 buffer float2[8] 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16
arg_out: 0 buffer float2[8] 15 16 13 14 11 12 9 10 7 8 5 6 3 4 1 2

[test]
name: spread out, by way of helpers
kernel_name: spread
arg_in: 0 buffer float2[16] repeat 1 2 3 4 5 6
arg_out: 0 buffer float2[16] 1 2 0 0 3 4 0 0 5 6 0 0 1 2 0 0 3 4 0 0 5 6 0 0 1 2 0 0 3 4 0 0
!*/

kernel void reverse(global float2 *points)
{
    size_t me = get_local_id(0);
    float2 mine = points[me];
    barrier(CLK_GLOBAL_MEM_FENCE);
    points[7 - me] = mine;
}

void gather(global float2 *points, uint me, float2 *mine)
{
    *mine = points[me];
    barrier(CLK_GLOBAL_MEM_FENCE);
}

kernel void spread(global float2 *points)
{
    uint me = get_local_id(0);
    float2 mine;
    gather(points, me, &mine);
    points[2 * me] = mine;
    points[2 * me + 1] = 0;
}
