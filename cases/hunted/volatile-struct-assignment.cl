/*!
#@ asks: Can a struct be assigned to a volatile one?
#@ story: The kernel crashed.
#@ source: clcanary hunt, on PoCL 7.1 CPU
#@ rule: C-SEMANTICS

[config]
name: volatile-struct-assignment
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0
!*/

typedef struct { int a; short b; int c; int d; } Record;

kernel void reduced(void)
{
    volatile Record whole = {1};
    Record second = {1, 0, 1, get_local_id(0)};
    whole = second;
}
