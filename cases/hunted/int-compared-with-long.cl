/*!
#@ asks: Is an int widened rightly for a comparison with a long?
#@ story: The comparison gave the opposite answer.
#@ source: clcanary hunt, on Mesa 22.3.6 rusticl on llvmpipe
#@ rule: C-SEMANTICS
#@ needs: full-profile

[config]
name: int-compared-with-long
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0
arg_in: 0 buffer int[1] 0
arg_out: 0 buffer int[1] 1
!*/

kernel void reduced(global int *out)
{
    int value = 0;
    int other = get_local_id(0);
    value = 8L >= other;
    out[0] = value;
}
