/*!
#@ asks: Does a switch on the two low bits of a value find its case?
#@ story: It took none.
#@ source: clcanary hunt, on Oclgrind 21.10
#@ rule: C-SEMANTICS

[config]
name: switch-on-two-bits
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0
arg_in: 0 buffer int[1] 0
arg_out: 0 buffer int[1] 5
!*/

kernel void reduced(global int *out)
{
    int value = 0;
    switch (get_local_id(0) & 3) {
    case 3:
    case 0:
        value = 5;
    }
    out[0] = value;
}
