// Work-group functions that follow one another, in two groups of four. A driver that keeps their
// operands in one scratch area must not let the next call overwrite it early.
#define ID ((int)get_global_id(0))

kernel void twice_in_a_row(global int *out, int one)
{
    int first = work_group_reduce_add(ID), second = work_group_reduce_add(ID * 100);
    out[ID] = first + second;
}

kernel void one_into_the_next(global int *out, int one)
{
    int scanned = work_group_scan_inclusive_add(work_group_scan_inclusive_add(one));
    out[ID] = 100 * work_group_reduce_max(scanned) + work_group_scan_exclusive_add(scanned);
}

kernel void broadcast_in_turn(global int *out, int one)
{
    int digits = 0;
    for (int from = 0; from < 4 * one; from++)
        digits = 10 * digits + work_group_broadcast(ID + 1, from);
    out[ID] = digits;
}

kernel void scan_with_carry(global int *out, int one)
{
    int carry = 0, scanned = 0;
    for (int round = 0; round < 3 * one; round++) {
        scanned = carry + work_group_scan_inclusive_add(ID + round);
        carry = work_group_broadcast(scanned, 3);
    }
    out[ID] = scanned;
}

kernel void loop_until_agreed(global int *out, int one)
{
    int left = ID * one, rounds = 0;
    while (work_group_any(left > 0) && rounds < 100) {
        left--;
        rounds++;
    }
    out[ID] = rounds;
}

kernel void branch_by_group(global int *out, int one)
{
    if (get_group_id(0) == one)
        out[ID] = work_group_reduce_min(ID);
    else
        out[ID] = work_group_scan_inclusive_max(ID % 3);
}

int total_of(int term)
{
    return work_group_reduce_add(term);
}

kernel void call_in_helper(global int *out, int one)
{
    int term = 0;
    if (ID % 2)
        term = ID;
    out[ID] = total_of(term) + 100 * total_of(one);
}

kernel void beside_local_memory(global int *out, int one)
{
    local int kept[4];
    kept[ID % 4] = 100 * ID;
    barrier(CLK_LOCAL_MEM_FENCE);
    float real = work_group_reduce_add(0.5f * ID);
    out[ID] = kept[3 - ID % 4] + work_group_reduce_max(ID) + (int)real;
}
