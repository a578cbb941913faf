#define EXPECT_BALLOT(votes, predicate) \
    { \
        uint words[4] = {0}; \
        for (uint l = 0; l < size; l++) \
            words[l / 32] |= (uint)((predicate) & IS_ACTIVE(l)) << l % 32; \
        EXPECT(all((votes) == vload4(0, words))); \
    }

uint first_wrong_line(PARAMETERS)
{
    if (IS_ACTIVE(lane)) {
        uint4 some = sub_group_ballot(PREDICATE(lane)), every = sub_group_ballot(1);
        EXPECT_BALLOT(some, TRUTH(l));
        /* The other items vote too, though only one looks at the result. */
        if (get_local_id(0) == 0)
            EXPECT_BALLOT(every, 1);
    }
    return wrong;
}
