/*!
#@ asks: Does a kernel build that takes one lane of a constant, reinterpreted as a vector?
#@ story: This is the usual test of endianness. Clang folds it into a vector of one lane, on which
#@ story: the translator to SPIR-V aborts the process.
#@ source: Mesa 26.1 rusticl on llvmpipe, in the lab
#@ rule: C-SEMANTICS

[config]
name: lane-of-reinterpreted-constant
dimensions: 1

[test]
name: the first byte, in either order
kernel_name: first_byte
global_size: 1 0 0
arg_out: 0 buffer uint[1] 7
!*/

kernel void first_byte(global uint *out)
{
    *out = as_uchar4(0x07010207u).x;
}
