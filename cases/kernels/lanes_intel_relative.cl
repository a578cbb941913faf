/* These shuffle a row of two operands for each lane, as if the sub-group had its greatest size. */
#define LOWER(l) OPERAND(l)
#define UPPER(l) OPERAND((l) + 70)
#define EXPECT_PLACE(call, place) \
    EXPECT_WHERE((place) % most < size, call, (place) < most ? LOWER(place) : UPPER((place) - most))

uint first_wrong_line(PARAMETERS)
{
    uint most = get_max_sub_group_size(), few = min(most, 3u), own = SEED(lane + 50) % (most + 1);
    EXPECT_PLACE(intel_sub_group_shuffle_down(LOWER(lane), UPPER(lane), few), lane + few);
    EXPECT_PLACE(intel_sub_group_shuffle_down(LOWER(lane), UPPER(lane), own), lane + own);
    EXPECT_PLACE(intel_sub_group_shuffle_up(LOWER(lane), UPPER(lane), few), most + lane - few);
    EXPECT_PLACE(intel_sub_group_shuffle_up(LOWER(lane), UPPER(lane), own), most + lane - own);
    return wrong;
}
