/* A driver for CPUs may build these functions from barriers, which control flow then splits. */
#include "sub_groups.h"

#define SHUFFLE "cl_khr_subgroup_shuffle"
#define INTEL "cl_intel_subgroups"
#define ODD_SUB_GROUPS " -D BY_SUB_GROUP"
/* clang-format off */
#define SEVERAL .group = {1, {32}}, .required = 8, .may_go_without = true
/* clang-format on */

static const LaneTrial trials[] = {
    {"A broadcast in one group", "lanes_branch", NULL, "int", "-D EXCHANGE=sub_group_broadcast",
     SEVERAL, THOROUGH},
    {"A shuffle in one group", "lanes_branch", SHUFFLE, "float", "-D EXCHANGE=sub_group_shuffle",
     SEVERAL, THOROUGH},
    {"Intel's shuffle in one group", "lanes_branch", INTEL, "float",
     "-D EXCHANGE=intel_sub_group_shuffle", SEVERAL},
    {"A broadcast in every other sub-group", "lanes_branch", NULL, "int",
     "-D EXCHANGE=sub_group_broadcast" ODD_SUB_GROUPS, SEVERAL},
    {"A shuffle in a loop behind barriers", "lanes_loop", SHUFFLE, "int",
     "-D EXCHANGE=sub_group_shuffle", SEVERAL},
    {"Intel's shuffle in a loop behind barriers", "lanes_loop", INTEL, "int",
     "-D EXCHANGE=intel_sub_group_shuffle", SEVERAL, THOROUGH},
};

static void control_flow(Test *t)
{
    run_lane_trials(t, trials);
}

static const Case cases[] = {
    {"extension/sub-group-control-flow",
     .asks = "Do sub-group functions work in branches, and in loops behind barriers?",
     .story = "A shuffle gave 0 as soon as a second group skipped its branch. In an unrolled loop, "
              "each copy of another had scratch memory of its own.",
     .source = "Intel Arc, 2026: https://github.com/intel/intel-graphics-compiler/issues/396; "
               "PoCL, 2026: https://github.com/pocl/pocl/pull/2239",
     .rule = RULE_SG_FUNCTIONS, .run = control_flow},
};
