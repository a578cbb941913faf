// The program of the tables of errors. No launch of theirs passes 1, so a kernel touches no memory
// even where a driver runs it with a pointer that was never set.
uint error_helper(uint number)
{
    return number + 1;
}

#ifdef GROUP_X
__attribute__((reqd_work_group_size(GROUP_X, GROUP_Y, GROUP_Z)))
#endif
kernel void error_subject(global uint *out, uint writes, local uint *shared, uint unused)
{
    if (writes == 1) {
        shared[0] = error_helper(writes);
        out[0] = shared[0];
    }
}

kernel void error_idle(void)
{
}

#ifdef BROKEN
#error This program is not meant to compile.
#endif
