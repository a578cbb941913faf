/*!
#@ asks: Does a kernel stay within its buffer that carries a short3 through a loop?
#@ story: It stored to the wrong elements, and past the end of a buffer that just fitted.
#@ source: clcanary hunt, on PoCL 7.1 CPU
#@ rule: C-SEMANTICS

[config]
name: short3-through-a-loop
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 8 0 0
local_size: 8 0 0
arg_in: 0 int 1
# With only the first half, the process dies of a damaged heap.
arg_in: 1 buffer int4[16] repeat 0
arg_out: 1 buffer int4[16] 3 3 3 3 3 3 3 3 3 3 3 3 3 3 3 3 3 3 3 3 3 3 3 3 3 3 3 3 3 3 3 3 \
    0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
!*/

kernel void reduced(int given, global int4 *out)
{
    int id = get_global_id(0);
    short3 value = (short3)(1);
    int3 other = (int3)(3);
    int step = 0;
    while (step < given) {
        step++;
        value += (short)0;
    }
    if (given != 1)
        other = (other + convert_int3(value)) >> (int3)(2);
    out[id] = other.xyzz;
}
