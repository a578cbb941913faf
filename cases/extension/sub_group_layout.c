#include "sub_groups.h"

static const LaneTrial layouts[] = {
    {"A group of 64", "lanes_census", WHOLE},
    {"A group of 1", "lanes_census", .group = {1, {1}}, THOROUGH},
    {"A group of 37", "lanes_census", .group = {1, {37}}},
    {"A group of 5x3", "lanes_census", .group = {2, {5, 3}}},
    {"A group of 12x3x2", "lanes_census", .group = {3, {12, 3, 2}}},
    {"A group of 1x9", "lanes_census", .group = {2, {1, 9}}, THOROUGH},
    {"A group of 40, and a last one of 13", "lanes_census", .group = {1, {40}}, .last_group = 13},
    {"Sub-groups of 8 in a group of 32", "lanes_census", .group = {1, {32}}, .required = 8},
    {"Sub-groups of 8 in a group of 11", "lanes_census", .group = {1, {11}}, .required = 8},
    {"Sub-groups of 8 in a group of 3", "lanes_census", .group = {1, {3}}, .required = 8, THOROUGH},
    {"Sub-groups of 8 in a group of 4x6", "lanes_census", .group = {2, {4, 6}}, .required = 8},
    {"Sub-groups of 16 in a group of 35", "lanes_census", .group = {1, {35}}, .required = 16,
     THOROUGH},
    {"Sub-groups of 1", "lanes_census", WHOLE, .required = 1, THOROUGH},
    {"Sub-groups of 2", "lanes_census", WHOLE, .required = 2, THOROUGH},
    {"Sub-groups of 4", "lanes_census", WHOLE, .required = 4, THOROUGH},
    {"Sub-groups of 16", "lanes_census", WHOLE, .required = 16, THOROUGH},
    {"Sub-groups of 32", "lanes_census", WHOLE, .required = 32},
    {"Sub-groups of 64", "lanes_census", .group = {1, {128}}, .required = 64, THOROUGH},
};

static void sizes_are_usable(Test *t, const void *unused)
{
    (void)unused;
    judge_by(t, RULE_SG_QUERY, STRICTLY);
    Answer sizes = listed_sizes(t);
    Number count = with_operand(t, answer_size(sizes), "/", sizeof(size_t));
    expect_number(t, called(count, "the number of sizes"), IS_AT_LEAST, constant(1, ""));
    for (size_t i = 0; i < MIN_OF(count.value, MOST_LISTED_SIZES); i++) {
        Number size = answer_value(sizes, i);
        if (i >= 10 && size.value)
            continue; /* a step for each of thousands would say no more */
        Number is_usable = combined(t, with_operand(t, count, "<=", i), "||", size);
        expect_that(t, called(is_usable, "%s is above 0", size.what.text));
    }
}

static void layout(Test *t)
{
    run_lane_trials(t, layouts);
    run_part(t, "The sizes that the device lists", sizes_are_usable, NULL);
}

static const Case cases[] = {
    {"extension/sub-group-layout",
     .asks = "Do sub-groups have usable sizes, and do their functions agree with a head count?",
     .story = "A short last sub-group was not counted, and did not know its own size. The same "
              "device listed every size from 0 to 4,095.",
     .source = "PoCL, 2025 and 2026: https://github.com/pocl/pocl/issues/2039 and "
               "https://github.com/pocl/pocl/pull/2195",
     .rule = RULE_SG_LAYOUT, .run = layout},
};
