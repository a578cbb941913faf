/*!
#@ asks: Can a condition choose between two values of type char?
#@ story: The kernel crashed.
#@ source: clcanary hunt, on Mesa 22.3.6 rusticl on llvmpipe
#@ rule: C-SEMANTICS

[config]
name: choice-between-chars
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0
arg_in: 0 buffer char[1] 0
arg_out: 0 buffer char[1] 0
!*/

kernel void reduced(global char *out)
{
    out[0] = get_local_id(0) ? 2 : convert_char_sat(0);
}
