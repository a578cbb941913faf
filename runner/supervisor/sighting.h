/* How one kernel ended, without what differs between two kernels that meet the same fault. */
#pragma once

#include "supervisor/bench.h"

typedef struct {
    Symptom symptom; /* none where the kernel was not reached */
    bool is_finding, is_in_build;
    Label activity; /* of the driver, at a crash or a hang */
    Label signal_or_code;
    Label clue; /* the first words of an assertion or of a compiler's error */
} Sighting;

Sighting sighting_of(const Bench *bench, const Attempt *attempt, const Outcome *outcome);
bool are_alike(const Sighting *a, const Sighting *b);
