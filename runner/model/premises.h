/* A launch is valid, or not, because of facts about one device. A reproducer checks that they hold
 * on the device where it runs, before it holds the launch against that driver. */
#pragma once

#include "model/case.h"
#include "model/geometry.h"

typedef enum {
    FACT_DEVICE_VERSION,
    FACT_DEVICE_GROUP_LIMIT,
    FACT_DEVICE_SIDE_LIMIT,
    FACT_KERNEL_GROUP_LIMIT,
    FACT_NON_UNIFORM_GROUPS, /* 1 where the device supports them */
} DeviceFact;

typedef struct {
    DeviceFact fact;
    Relation relation;
    uint64_t value;
    unsigned dimension; /* of a side */
} Premise;

enum { MOST_PREMISES = 3 };

/* Whether a program built with these options can have variables that outlive a launch, as from
 * OpenCL C 2.0. Each of its launches then rests on those before. */
bool allows_program_variables(const char *build_options);
/* Fills `premises` for a launch that is judged by `rule`, and returns their number. */
size_t premises_of_launch(const DeviceLimits *device, Rule rule, bool is_valid, Range local,
                          Premise premises[MOST_PREMISES]);
