uint first_wrong_line(PARAMETERS)
{
    if (size != get_max_sub_group_size())
        return wrong;
    local uint *block = shared + get_sub_group_id() * size % 64 * 4;
    intel_sub_group_block_write4(block, vload4(0, &SEED(lane)));
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = 0; i < 4; i++)
        EXPECT(block[lane + i * size] == seeds[lane + i]);
    EXPECT(intel_sub_group_block_read(block) == SEED(lane));
    EXPECT(all(intel_sub_group_block_read2(block) == vload2(0, &SEED(lane))));
    return wrong;
}
