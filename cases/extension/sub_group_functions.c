/* The sub-group functions of OpenCL C and of Khronos's extensions. */
#include "sub_groups.h"

#define EXTENDED_TYPES "cl_khr_subgroup_extended_types"
#define SHUFFLE "cl_khr_subgroup_shuffle"
#define RELATIVE_SHUFFLE "cl_khr_subgroup_shuffle_relative"
#define ROTATE "cl_khr_subgroup_rotate"
#define BALLOT "cl_khr_subgroup_ballot"
#define VOTE "cl_khr_subgroup_non_uniform_vote"
#define ARITHMETIC "cl_khr_subgroup_non_uniform_arithmetic"
#define CLUSTERED "cl_khr_subgroup_clustered_reduce"

/* clang-format off */
/* A trial for each scalar type but int. Three of them stand for the rest in a default run. */
#define OTHER_TYPES(what, file, extension, ...) \
    {what " of uchar", file, extension, "uchar", __VA_ARGS__}, \
    {what " of long", file, extension, "long", __VA_ARGS__}, \
    {what " of half", file, extension, "half", __VA_ARGS__, THOROUGH}, \
    {what " of float", file, extension, "float", __VA_ARGS__}, \
    {what " of char", file, extension, "char", __VA_ARGS__, THOROUGH}, \
    {what " of short", file, extension, "short", __VA_ARGS__, THOROUGH}, \
    {what " of ushort", file, extension, "ushort", __VA_ARGS__, THOROUGH}, \
    {what " of uint", file, extension, "uint", __VA_ARGS__, THOROUGH}, \
    {what " of ulong", file, extension, "ulong", __VA_ARGS__, THOROUGH}, \
    {what " of double", file, extension, "double", __VA_ARGS__, THOROUGH}
#define EACH_GROUP(what, file, extension) \
    {what, file, extension, WHOLE}, \
    {what " with a short last sub-group", file, extension, SHORT_LAST}, \
    {what " among some of the items", file, extension, DIVERGENT}
/* clang-format on */

static const LaneTrial collective_trials[] = {
    {"Barriers", "lanes_barrier", WHOLE},
    {"Barriers with a short last sub-group", "lanes_barrier", SHORT_LAST, THOROUGH},
    {"Votes", "lanes_votes", WHOLE},
    {"Votes with a short last sub-group", "lanes_votes", SHORT_LAST},
    {"int", "lanes_collectives", WHOLE},
    {"int with a short last sub-group", "lanes_collectives", SHORT_LAST},
    {"int in a group of 7x3", "lanes_collectives", .group = {2, {7, 3}}, .counts_heads = true},
    {"uint", "lanes_collectives", NULL, "uint", WHOLE, THOROUGH},
    {"long", "lanes_collectives", NULL, "long", WHOLE, THOROUGH},
    {"ulong", "lanes_collectives", NULL, "ulong", WHOLE},
    {"half", "lanes_collectives", NULL, "half", WHOLE},
    {"float", "lanes_collectives", NULL, "float", WHOLE},
    {"double", "lanes_collectives", NULL, "double", WHOLE, THOROUGH},
    {"char", "lanes_collectives", EXTENDED_TYPES, "char", WHOLE},
    {"uchar", "lanes_collectives", EXTENDED_TYPES, "uchar", WHOLE, THOROUGH},
    {"short", "lanes_collectives", EXTENDED_TYPES, "short", WHOLE, THOROUGH},
    {"ushort", "lanes_collectives", EXTENDED_TYPES, "ushort", WHOLE},
    {"Broadcast of char3", "lanes_collectives", EXTENDED_TYPES, "char3", WHOLE},
    {"Broadcast of float16", "lanes_collectives", EXTENDED_TYPES, "float16", WHOLE},
    {"Broadcast of ulong2", "lanes_collectives", EXTENDED_TYPES, "ulong2", WHOLE, THOROUGH},
};

static const LaneTrial shuffle_trials[] = {
    EACH_GROUP("Shuffles", "lanes_shuffle", SHUFFLE),
    OTHER_TYPES("Shuffles", "lanes_shuffle", SHUFFLE, WHOLE),
    EACH_GROUP("Relative shuffles", "lanes_relative", RELATIVE_SHUFFLE),
    OTHER_TYPES("Relative shuffles", "lanes_relative", RELATIVE_SHUFFLE, WHOLE),
    EACH_GROUP("Rotations", "lanes_rotate", ROTATE),
    OTHER_TYPES("Rotations", "lanes_rotate", ROTATE, WHOLE),
};

static const LaneTrial ballot_trials[] = {
    EACH_GROUP("Ballots", "lanes_ballot", BALLOT),
    {"Ballots in sub-groups of 32", "lanes_ballot", BALLOT, WHOLE, .required = 32},
    {"Bits and masks", "lanes_ballot_bits", BALLOT, WHOLE},
    {"Bits and masks with a short last sub-group", "lanes_ballot_bits", BALLOT, SHORT_LAST,
     THOROUGH},
    {"Bits and masks in sub-groups of 64", "lanes_ballot_bits", BALLOT, WHOLE, .required = 64},
    {"Broadcasts", "lanes_first", BALLOT, DIVERGENT},
    {"Broadcasts of short3", "lanes_first", BALLOT, "short3", DIVERGENT, THOROUGH},
    {"Broadcasts of double", "lanes_first", BALLOT, "double", DIVERGENT, THOROUGH},
};

static const LaneTrial non_uniform_trials[] = {
    EACH_GROUP("Votes", "lanes_elect", VOTE),
    OTHER_TYPES("Votes", "lanes_elect", VOTE, DIVERGENT),
    EACH_GROUP("Arithmetic", "lanes_non_uniform", ARITHMETIC),
    OTHER_TYPES("Arithmetic", "lanes_non_uniform", ARITHMETIC, DIVERGENT),
    {"Logic", "lanes_non_uniform", ARITHMETIC, WHOLE, .options = "-D IS_DIVERGENT -D IS_LOGICAL"},
    EACH_GROUP("Clusters", "lanes_clustered", CLUSTERED),
    OTHER_TYPES("Clusters", "lanes_clustered", CLUSTERED, DIVERGENT),
    {"Logic in clusters", "lanes_clustered", CLUSTERED, WHOLE,
     .options = "-D IS_DIVERGENT -D IS_LOGICAL"},
};

static void collectives(Test *t)
{
    run_lane_trials(t, collective_trials);
}

static void shuffles(Test *t)
{
    run_lane_trials(t, shuffle_trials);
}

static void ballots(Test *t)
{
    run_lane_trials(t, ballot_trials);
}

static void non_uniform(Test *t)
{
    run_lane_trials(t, non_uniform_trials);
}

static const Case cases[] = {
    {"extension/sub-group-collectives",
     .asks =
         "Do sub-group barriers, votes, broadcasts, reductions and scans give what a loop does?",
     .story = "A wrong identity, or a lane that is not there, spoils only some sizes and operands.",
     .source = "The specification's sub-group functions", .rule = RULE_SG_FUNCTIONS,
     .run = collectives},
    {"extension/sub-group-shuffles",
     .asks = "Does each shuffle and rotation fetch the operand of the lane that it names?",
     .story = "Types narrower or wider than a register take paths of their own in a compiler.",
     .source = "The specification's sub-group functions", .rule = RULE_SG_FUNCTIONS,
     .run = shuffles},
    {"extension/sub-group-ballots",
     .asks = "Does a ballot hold a bit for each active item, and do its functions read it rightly?",
     .story = "A ballot held one bit once the kernel also read its local id.",
     .source = "Intel CPU runtime, 2026: https://github.com/intel/compute-runtime/issues/901",
     .rule = RULE_SG_FUNCTIONS, .run = ballots},
    {"extension/sub-group-non-uniform",
     .asks = "Do non-uniform votes, scans and clustered reductions count the active items alone?",
     .story = "An item that skipped the branch still has a lane, with a stale value in it.",
     .source = "The specification's sub-group functions", .rule = RULE_SG_FUNCTIONS,
     .run = non_uniform},
};
