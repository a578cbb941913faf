/* The functions that Intel's extensions add to sub-groups. */
#include "sub_groups.h"

#define INTEL "cl_intel_subgroups"
#define INTEL_NAMES .options = "-D SHUFFLE=intel_sub_group_shuffle"

static const LaneTrial shuffle_trials[] = {
    {"Shuffles", "lanes_shuffle", INTEL, WHOLE, INTEL_NAMES},
    {"Shuffles with a short last sub-group", "lanes_shuffle", INTEL, SHORT_LAST, INTEL_NAMES,
     THOROUGH},
    {"Shuffles of long", "lanes_shuffle", INTEL, "long", WHOLE, INTEL_NAMES, THOROUGH},
    {"Shuffles of double", "lanes_shuffle", INTEL, "double", WHOLE, INTEL_NAMES, THOROUGH},
    {"Shuffles of float4", "lanes_shuffle", INTEL, "float4", WHOLE, INTEL_NAMES},
    {"Shuffles of uint16", "lanes_shuffle", INTEL, "uint16", WHOLE, INTEL_NAMES, THOROUGH},
    {"Shuffles of short8", "lanes_shuffle", INTEL "_short", "short8", WHOLE, INTEL_NAMES},
    {"Shuffles of uchar2", "lanes_shuffle", INTEL "_char", "uchar2", WHOLE, INTEL_NAMES, THOROUGH},
    {"Up and down", "lanes_intel_relative", INTEL, "uint", WHOLE},
    {"Up and down in sub-groups of 8", "lanes_intel_relative", INTEL, WHOLE, .required = 8},
    {"Up and down with a short last sub-group", "lanes_intel_relative", INTEL, SHORT_LAST,
     THOROUGH},
    {"Up and down of float", "lanes_intel_relative", INTEL, "float", WHOLE, THOROUGH},
    {"Up and down of ulong", "lanes_intel_relative", INTEL, "ulong", WHOLE, THOROUGH},
    {"Up and down of int8", "lanes_intel_relative", INTEL, "int8", WHOLE, THOROUGH},
    {"Up and down of ushort", "lanes_intel_relative", INTEL "_short", "ushort", WHOLE, THOROUGH},
    {"Up and down of char", "lanes_intel_relative", INTEL "_char", "char", WHOLE},
    {"Collectives of short", "lanes_collectives", INTEL "_short", "short", "-D HAS_INTEL_NAMES",
     WHOLE},
    {"Collectives of uchar", "lanes_collectives", INTEL "_char", "uchar", "-D HAS_INTEL_NAMES",
     WHOLE},
};

static const LaneTrial block_trials[] = {
    {"uint", "lanes_blocks", INTEL, "uint", "-D SUFFIX=", WHOLE},
    {"uint in sub-groups of 16", "lanes_blocks", INTEL, "uint", "-D SUFFIX=", WHOLE, .required = 16,
     THOROUGH},
    {"uint by its suffix", "lanes_blocks", INTEL "_short", "uint", "-D SUFFIX=_ui", WHOLE,
     THOROUGH},
    {"uint in local memory", "lanes_local_blocks", "cl_intel_subgroup_local_block_io", WHOLE},
    {"ushort", "lanes_blocks", INTEL "_short", "ushort", "-D SUFFIX=_us", WHOLE},
    {"uchar", "lanes_blocks", INTEL "_char", "uchar", "-D SUFFIX=_uc", WHOLE},
    {"ulong", "lanes_blocks", INTEL "_long", "ulong", "-D SUFFIX=_ul", WHOLE, THOROUGH},
};

static void shuffles(Test *t)
{
    run_lane_trials(t, shuffle_trials);
}

static void blocks(Test *t)
{
    run_lane_trials(t, block_trials);
}

static const Case cases[] = {
    {"extension/intel-sub-group-functions",
     .asks = "Are Intel's shuffles there for each type, and do they fetch the right lane?",
     .story = "A shuffle up never took its first lanes from the previous operand, and before that "
              "the extension was listed without the function.",
     .source = "PoCL, 2025: https://github.com/pocl/pocl/pull/1953", .rule = RULE_SG_FUNCTIONS,
     .run = shuffles},
    {"extension/intel-sub-group-blocks",
     .asks = "Do block reads and writes give each lane its strided elements?",
     .story = "Matrix kernels that are tuned for Intel's GPUs move all their data this way.",
     .source = "The text of cl_intel_subgroups", .rule = RULE_SG_FUNCTIONS, .run = blocks},
};
