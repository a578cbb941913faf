/* Passes values round the sub-group, in a loop whose barrier stands behind a condition. */
#define TURN \
    { \
        if (rounds > 1) \
            barrier(CLK_LOCAL_MEM_FENCE); \
        value = EXCHANGE(value, (lane + 1) % size); \
    }

uint first_wrong_line(PARAMETERS)
{
    uint rounds = spare[0] + 3 * get_group_id(0); /* spare[0] is 0, which no compiler knows */
    T value = OPERAND(lane);
    for (uint round = 0; round < rounds; round++)
        TURN
    EXPECT(value == OPERAND((lane + rounds) % size));
#pragma unroll
    for (uint round = 0; round < 2; round++)
        TURN
    EXPECT(value == OPERAND((lane + rounds + 2) % size));
    return wrong;
}
