#define EXPECT_FORMS(name, test, argument, combine, identity, operand) \
    EXPECT_FOLD(sub_group_non_uniform_reduce_##name(argument(lane)) test, combine, identity, operand, 1) \
    EXPECT_FOLD(sub_group_non_uniform_scan_inclusive_##name(argument(lane)) test, combine, identity, \
                operand, l <= lane) \
    EXPECT_FOLD(sub_group_non_uniform_scan_exclusive_##name(argument(lane)) test, combine, identity, \
                operand, l < lane)
#define REDUCE_AND_SCAN(name, combine, identity, operand) \
    EXPECT_FORMS(name, , operand, combine, identity, operand)
#define REDUCE_AND_SCAN_TRUTHS(name, combine, identity) \
    EXPECT_FORMS(name, != 0, PREDICATE, combine, identity, TRUTH)

uint first_wrong_line(PARAMETERS)
{
    if (IS_ACTIVE(lane)) {
#ifdef IS_LOGICAL
        REDUCE_AND_SCAN_TRUTHS(logical_and, AND, 1);
        REDUCE_AND_SCAN_TRUTHS(logical_or, OR, 0);
        REDUCE_AND_SCAN_TRUTHS(logical_xor, XOR, 0);
#else
        REDUCE_AND_SCAN(add, ADD, 0, SUMMAND);
        REDUCE_AND_SCAN(mul, MUL, 1, FACTOR);
        REDUCE_AND_SCAN(min, MIN, HIGHEST, OPERAND);
        REDUCE_AND_SCAN(max, MAX, LOWEST, OPERAND);
#ifndef IS_REAL
        REDUCE_AND_SCAN(and, AND, (T)-1, OPERAND);
        REDUCE_AND_SCAN(or, OR, 0, OPERAND);
        REDUCE_AND_SCAN(xor, XOR, 0, OPERAND);
#endif
#endif
    }
    return wrong;
}
