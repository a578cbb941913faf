/*!
#@ asks: Does a kernel with a name of 300 characters build and run?
#@ story: The driver named a cache folder after the kernel, and the process died when the file
#@ story: system refused it. C99 sets no limit to a name's length, so a crash is a violation. It
#@ story: lets a compiler heed only the first 31 characters, so a clean refusal is only noted.
#@ source: PoCL CPU, Linux, 2023; https://github.com/pocl/pocl/issues/1190
#@ rule: GEN-VALID
#@ judge: may-be-refused

[config]
name: very-long-kernel-name
dimensions: 1
kernel_name: kernel_name_kernel_name_kernel_name_kernel_name_kernel_name_kernel_name_kernel_name_kernel_name_kernel_name_kernel_name_kernel_name_kernel_name_kernel_name_kernel_name_kernel_name_kernel_name_kernel_name_kernel_name_kernel_name_kernel_name_kernel_name_kernel_name_kernel_name_kernel_name_kernel_name_

[test]
name: groups of two
global_size: 4 0 0
local_size: 2 0 0
arg_out: 0 buffer int[4] 1 2 3 4
!*/

#define PASTE_FIVE(part) part##part##part##part##part
#define FIVE_TIMES(part) PASTE_FIVE(part)

/* 25 times 12 characters. Most file systems allow 255 in a name. */
kernel void FIVE_TIMES(FIVE_TIMES(kernel_name_))(global int *out)
{
    out[get_global_id(0)] = get_global_id(0) + 1;
}
