/*!
#@ asks: Does a struct's member keep its value, when the inner loop that would change it makes no
#@ asks: round?
#@ story: It held garbage.
#@ source: clcanary hunt, on Intel CPU runtime 2026.2
#@ rule: C-SEMANTICS

[config]
name: struct-changed-in-nested-loops
clc_version_min: 11

[test]
name: reduced
kernel_name: reduced
dimensions: 1
global_size: 1 0 0
local_size: 1 0 0
arg_in: 0 int 4
arg_in: 1 buffer int[1] 0
arg_out: 1 buffer int[1] 2
!*/

typedef struct { char a; int b; int c; short d; } Record;

kernel void reduced(int given, global int *out)
{
    int in_group = get_local_id(0);
    Record whole = {0, 1};
    int step = 0;
    do {
        step++;
        for (int inner = 0; inner < in_group; inner++)
            whole.b -= 32768;
        whole.c -= get_local_id(0);
    } while (step < given);
    whole.a = whole.b;
    out[0] = whole.b + whole.a;
}
