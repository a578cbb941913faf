uint first_wrong_line(PARAMETERS)
{
    uint first = UINT_MAX, last = 0;
    for (uint l = 0; l < size; l++) {
        first = IS_ACTIVE(l) ? min(first, l) : first;
        last = IS_ACTIVE(l) ? l : last;
    }
    T among_active = OPERAND(IS_ACTIVE(lane) ? 0 : lane), odd_one = lane == last ? HIGHEST : LOWEST;
    int is_active = IS_ACTIVE(lane) ? 256 : 0;
    if (IS_ACTIVE(lane)) {
        EXPECT((sub_group_elect() != 0) == (lane == first));
        EXPECT(sub_group_non_uniform_all(is_active) != 0);
        EXPECT(sub_group_non_uniform_all(lane != last) == 0);
        EXPECT(sub_group_non_uniform_any(!is_active) == 0);
        EXPECT(sub_group_non_uniform_any(lane == last ? -2 : 0) != 0);
        EXPECT(sub_group_non_uniform_all_equal(among_active) != 0);
        EXPECT((sub_group_non_uniform_all_equal(odd_one) != 0) == (first == last));
#ifdef IS_REAL
        EXPECT(sub_group_non_uniform_all_equal((T)(lane % 2 ? 0.0f : -0.0f)) != 0);
#endif
    }
    return wrong;
}
