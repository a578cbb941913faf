uint first_wrong_line(PARAMETERS)
{
    uint up = SEED(lane + 50) % (lane + 1), down = SEED(lane + 50) % max(size - lane, 1u);
    if (IS_ACTIVE(lane)) {
        EXPECT_LANE(sub_group_shuffle_up(OPERAND(lane), up), lane - up);
        EXPECT_LANE(sub_group_shuffle_up(OPERAND(lane), 1u), lane - 1);
        EXPECT_LANE(sub_group_shuffle_down(OPERAND(lane), down), lane + down);
        EXPECT_LANE(sub_group_shuffle_down(OPERAND(lane), 1u), lane + 1);
    }
    return wrong;
}
