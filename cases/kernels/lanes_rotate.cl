uint first_wrong_line(PARAMETERS)
{
    uint most = get_max_sub_group_size(), delta = SEED(200) % most;
    if (IS_ACTIVE(lane)) {
        EXPECT_LANE(sub_group_rotate(OPERAND(lane), 1), (lane + 1) % most);
        EXPECT_LANE(sub_group_rotate(OPERAND(lane), (int)delta), (lane + delta) % most);
        if (most >= 4)
            EXPECT_LANE(sub_group_clustered_rotate(OPERAND(lane), 3, 4), lane / 4 * 4 + (lane + 3) % 4);
    }
    return wrong;
}
