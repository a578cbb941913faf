uint first_wrong_line(PARAMETERS)
{
    uint first = UINT_MAX, last = 0;
    for (uint l = 0; l < size; l++) {
        first = IS_ACTIVE(l) ? min(first, l) : first;
        last = IS_ACTIVE(l) ? l : last;
    }
    if (IS_ACTIVE(lane)) {
        EXPECT_LANE(sub_group_non_uniform_broadcast(OPERAND(lane), last), last);
#ifndef WIDTH
        EXPECT_LANE(sub_group_broadcast_first(OPERAND(lane)), first);
#endif
    }
    return wrong;
}
