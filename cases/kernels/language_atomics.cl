// One group applies an atomic operation in global and in local memory. Each of its first items has
// a cell of its own, and the rest share one. The local cells start as `image`, and end there.
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif
#ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif
#ifdef cl_khr_int64_extended_atomics
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#endif
#ifdef cl_khr_global_int32_base_atomics
#pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable
#endif
#ifdef cl_khr_global_int32_extended_atomics
#pragma OPENCL EXTENSION cl_khr_global_int32_extended_atomics : enable
#endif
#ifdef cl_khr_local_int32_base_atomics
#pragma OPENCL EXTENSION cl_khr_local_int32_base_atomics : enable
#endif
#ifdef cl_khr_local_int32_extended_atomics
#pragma OPENCL EXTENSION cl_khr_local_int32_extended_atomics : enable
#endif

// The statement works on the cell p with the operand x, and sets `old`.
#define APPLY(space, cells, first_old, type, cell_type, statement) { \
    volatile space cell_type *p = (volatile space cell_type *)cells + min(id, (uint)OWN_CELLS); \
    type x = ((global const type *)operands)[id], old; \
    statement; \
    ((global type *)olds)[first_old + id] = old; }
#define IN_GLOBAL(type, cell_type, statement) APPLY(global, memory, 0, type, cell_type, statement)
#define IN_LOCAL(type, cell_type, statement) APPLY(local, bytes, items, type, cell_type, statement)

kernel void language_atomics(int row, global uchar *memory, global uchar *image,
                             global const uchar *operands, global uchar *olds)
{
    local uchar bytes[BYTES] __attribute__((aligned(8)));
    uint id = get_local_id(0), items = get_local_size(0);
    for (uint i = id; i < BYTES; i += items)
        bytes[i] = image[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    switch (row) {
    ROWS
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = id; i < BYTES; i += items)
        image[i] = bytes[i];
}
