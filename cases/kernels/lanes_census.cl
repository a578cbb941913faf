/* Counts heads. The first item also tells the host what the kernel sees. */
uint first_wrong_line(PARAMETERS)
{
    local uint *member_of = shared, *lane_of = shared + MOST_ITEMS;
    member_of[item] = get_sub_group_id();
    lane_of[item] = lane;
    barrier(CLK_LOCAL_MEM_FENCE);

    uint peers = 0, in_same_lane = 0, in_first = 0, in_former = 0, last = 0;
    for (uint i = 0; i < get_local_size(0) * get_local_size(1) * get_local_size(2); i++) {
        peers += member_of[i] == get_sub_group_id();
        in_same_lane += member_of[i] == get_sub_group_id() && lane_of[i] == lane;
        in_first += member_of[i] == 0;
        in_former += member_of[i] + 1 == get_sub_group_id();
        last = max(last, member_of[i]);
    }
    EXPECT(get_num_sub_groups() == last + 1);
    EXPECT(get_sub_group_id() == 0 || in_former > 0);
    EXPECT(get_sub_group_size() == peers);
    EXPECT(get_sub_group_local_id() < peers && in_same_lane == 1);
    EXPECT(get_max_sub_group_size() >= peers);
    EXPECT(get_sub_group_id() == last ? peers <= in_first : peers == in_first);
#ifdef REQUIRED
    EXPECT(get_max_sub_group_size() == REQUIRED);
#endif
#if __OPENCL_C_VERSION__ >= 200
    if (get_local_size(0) == get_enqueued_local_size(0))
        EXPECT(get_enqueued_num_sub_groups() == last + 1);
    else
        EXPECT(get_enqueued_num_sub_groups() >= last + 1);
#endif
    if (item == 0 && get_group_id(0) == 0) {
        spare[0] = get_max_sub_group_size();
        spare[1] = get_num_sub_groups();
    }
    return wrong;
}
