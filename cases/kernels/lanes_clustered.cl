#define IN_CLUSTER(n) (l / n == lane / n)

uint first_wrong_line(PARAMETERS)
{
    if (IS_ACTIVE(lane) & (get_max_sub_group_size() >= 4)) {
#ifdef IS_LOGICAL
        EXPECT_FOLD(sub_group_clustered_reduce_logical_and(PREDICATE(lane), 2) != 0, AND, 1, TRUTH, IN_CLUSTER(2));
        EXPECT_FOLD(sub_group_clustered_reduce_logical_or(PREDICATE(lane), 2) != 0, OR, 0, TRUTH, IN_CLUSTER(2));
        EXPECT_FOLD(sub_group_clustered_reduce_logical_xor(PREDICATE(lane), 4) != 0, XOR, 0, TRUTH, IN_CLUSTER(4));
#else
        EXPECT_FOLD(sub_group_clustered_reduce_add(SUMMAND(lane), 1), ADD, 0, SUMMAND, IN_CLUSTER(1));
        EXPECT_FOLD(sub_group_clustered_reduce_add(SUMMAND(lane), 4), ADD, 0, SUMMAND, IN_CLUSTER(4));
        EXPECT_FOLD(sub_group_clustered_reduce_mul(FACTOR(lane), 2), MUL, 1, FACTOR, IN_CLUSTER(2));
        EXPECT_FOLD(sub_group_clustered_reduce_min(OPERAND(lane), 4), MIN, HIGHEST, OPERAND, IN_CLUSTER(4));
        EXPECT_FOLD(sub_group_clustered_reduce_max(OPERAND(lane), 2), MAX, LOWEST, OPERAND, IN_CLUSTER(2));
#ifndef IS_REAL
        EXPECT_FOLD(sub_group_clustered_reduce_and(OPERAND(lane), 2), AND, (T)-1, OPERAND, IN_CLUSTER(2));
        EXPECT_FOLD(sub_group_clustered_reduce_or(OPERAND(lane), 2), OR, 0, OPERAND, IN_CLUSTER(2));
        EXPECT_FOLD(sub_group_clustered_reduce_xor(OPERAND(lane), 4), XOR, 0, OPERAND, IN_CLUSTER(4));
#endif
#endif
    }
    return wrong;
}
