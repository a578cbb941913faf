// Prints a line that marks the start, and then one row's text. `one` is 1, unknown to the compiler.
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

kernel void language_print(int row, int one)
{
    printf("printed:\n");
    switch (row) {
    ROWS
    }
}
