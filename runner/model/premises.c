#include "model/premises.h"

#include <string.h>

#include "base/memory.h"

/* The version from which a rule says something else. */
static const struct {
    Rule rule;
    unsigned version;
    bool was_undefined; /* so whatever is right afterwards was right before, too */
} changes[] = {
    {RULE_ND_GLOBAL_ZERO, 210, false},
    {RULE_ND_REQD_NULL, 200, false},
    {RULE_ND_KERNEL_MAX, 200, true},
    {RULE_ND_LOCAL_ZERO, 310, true},
};

static size_t version_premise(unsigned version, Rule rule, Premise *premise)
{
    for (size_t i = 0; version && i < COUNT_OF(changes); i++) {
        bool is_after = version >= changes[i].version;
        if (changes[i].rule != rule || (!is_after && changes[i].was_undefined))
            continue;
        *premise = is_after ? (Premise){FACT_DEVICE_VERSION, IS_AT_LEAST, changes[i].version}
                            : (Premise){FACT_DEVICE_VERSION, IS_AT_MOST, changes[i].version - 1};
        return 1;
    }
    return 0;
}

static size_t limit_premise(const DeviceLimits *device, Rule rule, bool is_valid, Range local,
                            Premise *premise)
{
    uint64_t items = range_volume(local);
    unsigned d = 0;
    while (d + 1 < MAX_DIMS && range_side(local, d) <= device->max_side[d])
        d++;
    if (is_valid)
        *premise = (Premise){FACT_KERNEL_GROUP_LIMIT, IS_AT_LEAST, items};
    else if (rule == RULE_ND_ITEM_MAX)
        *premise = (Premise){FACT_DEVICE_SIDE_LIMIT, IS_AT_MOST, range_side(local, d) - 1, d};
    else if (rule == RULE_ND_DEVICE_MAX)
        *premise = (Premise){FACT_DEVICE_GROUP_LIMIT, IS_AT_MOST, items - 1};
    else if (rule == RULE_ND_KERNEL_MAX)
        *premise = (Premise){FACT_KERNEL_GROUP_LIMIT, IS_AT_MOST, items - 1};
    else
        return 0;
    return !is_valid || items > 1;
}

bool allows_program_variables(const char *build_options)
{
    return strstr(build_options, "-cl-std=") && !strstr(build_options, "-cl-std=CL1.");
}

size_t premises_of_launch(const DeviceLimits *device, Rule rule, bool is_valid, Range local,
                          Premise premises[MOST_PREMISES])
{
    size_t count = version_premise(device->version, rule, premises);
    if (rule == RULE_ND_NONUNIFORM)
        premises[count++] = (Premise){FACT_NON_UNIFORM_GROUPS, IS_EQUAL_TO, 1};
    return count + limit_premise(device, rule, is_valid, local, premises + count);
}
