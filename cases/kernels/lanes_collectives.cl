/* Operands that a wrong identity, or a subtraction in place of a scan, gets wrong. */
#define NEGATIVE(l) (T)(-1 - (int)(SEED(l) % 100))
#define POSITIVE(l) (T)(1 + (int)(SEED(l) % 100))
#define SPIKE(l) (T)((l) == 2 ? HIGHEST : 0)

#ifdef HAS_INTEL_NAMES
#define CALL(name) intel_sub_group_##name
#else
#define CALL(name) sub_group_##name
#endif

uint first_wrong_line(PARAMETERS)
{
    uint chosen = SEED(200) % size;
    EXPECT_LANE(CALL(broadcast)(OPERAND(lane), chosen), chosen);
    EXPECT_LANE(CALL(broadcast)(OPERAND(lane), size - 1), size - 1);
#ifndef WIDTH
    EXPECT_FOLD(CALL(reduce_add)(SUMMAND(lane)), ADD, 0, SUMMAND, 1);
    EXPECT_FOLD(CALL(reduce_min)(OPERAND(lane)), MIN, HIGHEST, OPERAND, 1);
    EXPECT_FOLD(CALL(reduce_max)(OPERAND(lane)), MAX, LOWEST, OPERAND, 1);
    EXPECT_FOLD(CALL(reduce_min)(POSITIVE(lane)), MIN, HIGHEST, POSITIVE, 1);
    EXPECT_FOLD(CALL(reduce_max)(NEGATIVE(lane)), MAX, LOWEST, NEGATIVE, 1);
    EXPECT_FOLD(CALL(scan_inclusive_add)(SUMMAND(lane)), ADD, 0, SUMMAND, l <= lane);
    EXPECT_FOLD(CALL(scan_inclusive_min)(OPERAND(lane)), MIN, HIGHEST, OPERAND, l <= lane);
    EXPECT_FOLD(CALL(scan_inclusive_max)(OPERAND(lane)), MAX, LOWEST, OPERAND, l <= lane);
    EXPECT_FOLD(CALL(scan_exclusive_add)(SUMMAND(lane)), ADD, 0, SUMMAND, l < lane);
    EXPECT_FOLD(CALL(scan_exclusive_add)(SPIKE(lane)), ADD, 0, SPIKE, l < lane);
#ifndef HAS_INTEL_NAMES /* whose text gives no identities */
    EXPECT_FOLD(CALL(scan_exclusive_min)(OPERAND(lane)), MIN, HIGHEST, OPERAND, l < lane);
    EXPECT_FOLD(CALL(scan_exclusive_max)(OPERAND(lane)), MAX, LOWEST, OPERAND, l < lane);
#endif
#endif
    return wrong;
}
