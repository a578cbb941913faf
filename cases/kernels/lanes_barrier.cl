/* Each item leaves a value for its neighbour, in local and then in global memory. */
#define PLACE(l) ((get_sub_group_id() * get_max_sub_group_size() + (l)) % (2 * MOST_ITEMS))

uint first_wrong_line(PARAMETERS)
{
    uint next = (lane + 1) % size;
    shared[PLACE(lane)] = SEED(lane);
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    EXPECT(shared[PLACE(next)] == SEED(next));

    global uint *of_group = spare + get_group_id(0) * 2 * MOST_ITEMS;
    of_group[PLACE(lane)] = ~SEED(lane);
#if __OPENCL_C_VERSION__ >= 200
    sub_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_sub_group);
#else
    sub_group_barrier(CLK_GLOBAL_MEM_FENCE);
#endif
    EXPECT(of_group[PLACE(next)] == ~SEED(next));
    return wrong;
}
