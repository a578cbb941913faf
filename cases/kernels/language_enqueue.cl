// Kernels that enqueue blocks. The first item alone does so. An enqueue may fail for lack of
// resources, and out[8] then says so.
#define ID get_global_id(0)
#define QUEUE get_default_queue()
#define LATER CLK_ENQUEUE_FLAGS_WAIT_KERNEL
#define TRY(call) if ((call) != CLK_SUCCESS) { out[8] = 1; return; }

kernel void capture_values(global int *out, int one)
{
    if (ID)
        return;
    int2 pair = (int2)(10, 3) * one;
    char small = one;
    TRY(enqueue_kernel(QUEUE, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(8),
                       ^{ out[ID] = pair.x + pair.y * ID + small; }))
}

kernel void wait_for_parent(global int *out, int one)
{
    if (ID == 0)
        TRY(enqueue_kernel(QUEUE, LATER, ndrange_1D(8), ^{ out[ID] *= 2; }))
    out[ID] = ID + one;
}

kernel void offset_range(global int *out, int one)
{
    out[ID] = -1;
    size_t offset[] = {1, 2}, size[] = {3, 2}, group[] = {1, 1};
    if (ID == 0)
        TRY(enqueue_kernel(QUEUE, LATER, ndrange_2D(offset, size, group), ^{
            out[get_global_linear_id()] = 10 * get_global_id(1) + ID;
        }))
}

kernel void local_arguments(global int *out, int one)
{
    if (ID)
        return;
    TRY(enqueue_kernel(QUEUE, LATER, ndrange_1D(8, 1), ^(local void *first, local void *second) {
        volatile local int *left = first, *right = second;
        left[2] = ID;
        right[0] = 70;
        out[ID] = left[2] + right[0];
    }, 12u, 4u))
}

kernel void chain_by_events(global int *out, int one)
{
    if (ID)
        return;
    clk_event_t gate = create_user_event(), written, marked;
    if (!is_valid_event(gate)) {
        out[8] = 1;
        return;
    }
    bool is_written = enqueue_kernel(QUEUE, LATER, ndrange_1D(8), 1, &gate, &written,
                                     ^{ out[ID] = ID; }) == CLK_SUCCESS;
    set_user_event_status(gate, CL_COMPLETE);
    release_event(gate);
    TRY(is_written ? enqueue_marker(QUEUE, 1, &written, &marked) : CLK_ENQUEUE_FAILURE)
    TRY(enqueue_kernel(QUEUE, LATER, ndrange_1D(8), 1, &marked, NULL, ^{ out[ID] += 100; }))
    release_event(written);
    release_event(marked);
}

void enqueue_grandchild(global int *out)
{
    TRY(enqueue_kernel(QUEUE, LATER, ndrange_1D(8), ^{ out[ID] += 500; }))
}

kernel void grandchild(global int *out, int one)
{
    if (ID == 0)
        TRY(enqueue_kernel(QUEUE, LATER, ndrange_1D(8), ^{
            out[ID] = ID;
            if (ID == 0)
                enqueue_grandchild(out);
        }))
}
