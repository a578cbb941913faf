/* The options may name Intel's functions in place of these two. */
#ifndef SHUFFLE
#define SHUFFLE sub_group_shuffle
#endif
#define SHUFFLE_XOR JOIN(SHUFFLE, _xor)

uint first_wrong_line(PARAMETERS)
{
    uint other = SEED(lane + 50) % size, mask = lane ^ other;
    if (IS_ACTIVE(lane)) {
        EXPECT_LANE(SHUFFLE(OPERAND(lane), other), other);
        EXPECT_LANE(SHUFFLE(OPERAND(lane), 0u), 0u);
        EXPECT_LANE(SHUFFLE_XOR(OPERAND(lane), mask), other);
        EXPECT_LANE(SHUFFLE_XOR(OPERAND(lane), size > 1 ? 1u : 0u), size > 1 ? lane ^ 1 : lane);
    }
    return wrong;
}
