/* The options name the function that is to EXCHANGE values. */
#ifdef BY_SUB_GROUP
#define TAKES_BRANCH (get_sub_group_id() % 2 == 1)
#else
#define TAKES_BRANCH (get_group_id(0) == 0)
#endif

uint first_wrong_line(PARAMETERS)
{
    uint chosen = SEED(200) % size;
    T value = 77;
    if (TAKES_BRANCH)
        value = EXCHANGE(OPERAND(lane), chosen);
    EXPECT(value == (TAKES_BRANCH ? OPERAND(chosen) : 77));
    return wrong;
}
