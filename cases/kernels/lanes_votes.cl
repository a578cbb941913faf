uint first_wrong_line(PARAMETERS)
{
    int never_zero = (int)(2u << lane % 31); /* no two neighbours share a bit */
    EXPECT_FOLD(sub_group_all(PREDICATE(lane)) != 0, AND, 1, TRUTH, 1);
    EXPECT_FOLD(sub_group_any(PREDICATE(lane)) != 0, OR, 0, TRUTH, 1);
    EXPECT(sub_group_all(never_zero) != 0);
    EXPECT(sub_group_all(lane == size - 1 ? 0 : never_zero) == 0);
    EXPECT(sub_group_any(lane == size - 1 ? -256 : 0) != 0);
    EXPECT(sub_group_any(lane >= size) == 0);
    return wrong;
}
