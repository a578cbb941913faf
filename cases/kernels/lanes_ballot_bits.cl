#define BIT_OF(bits, l) (((l) < 32 ? bits.x : (l) < 64 ? bits.y : (l) < 96 ? bits.z : bits.w) >> (l) % 32 & 1)
#define EXPECT_MASK(call, holds) \
    { \
        uint4 mask = call; \
        for (uint l = 0; l < 128; l++) \
            EXPECT(BIT_OF(mask, l) == (holds)); \
    }

uint first_wrong_line(PARAMETERS)
{
    uint most = min(get_max_sub_group_size(), 128u), other = SEED(lane + 50) % size;
    uint4 bits = vload4(0, &SEED(200));
    uint count = 0, below = 0, lowest = UINT_MAX, highest = 0;
    for (uint l = 0; l < most; l++) {
        count += BIT_OF(bits, l);
        below += BIT_OF(bits, l) & (l < lane);
        lowest = BIT_OF(bits, l) ? min(lowest, l) : lowest;
        highest = BIT_OF(bits, l) ? l : highest;
    }
    EXPECT((sub_group_inverse_ballot(bits) != 0) == BIT_OF(bits, lane));
    EXPECT((sub_group_ballot_bit_extract(bits, other) != 0) == BIT_OF(bits, other));
    EXPECT(sub_group_ballot_inclusive_scan(bits) == below + BIT_OF(bits, lane));
    EXPECT(sub_group_ballot_exclusive_scan(bits) == below);
    /* OpenCL C counts up to the greatest size, and SPIR-V up to the sub-group's own. */
    bool is_short = size < most;
    EXPECT(is_short | (sub_group_ballot_bit_count(bits) == count));
    EXPECT(is_short | !count | (sub_group_ballot_find_lsb(bits) == lowest));
    EXPECT(is_short | !count | (sub_group_ballot_find_msb(bits) == highest));
    EXPECT_MASK(get_sub_group_eq_mask(), l == lane);
    EXPECT_MASK(get_sub_group_le_mask(), l <= lane);
    EXPECT_MASK(get_sub_group_lt_mask(), l < lane);
    if (!is_short) {
        EXPECT_MASK(get_sub_group_ge_mask(), l >= lane && l < most);
        EXPECT_MASK(get_sub_group_gt_mask(), l > lane && l < most);
    }
    return wrong;
}
