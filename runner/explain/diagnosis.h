/* What `explain` has to say of one launch, as the JSON that it prints. */
#pragma once

#include "known/entries.h"
#include "model/launch_rules.h"

/* {valid, broken_rules, reasons, expected_codes, local_sizes, rounded_up, hints, known_issues} */
json_t *diagnose(const json_t *device, const KernelLimits *kernel, Geometry geometry,
                 const json_t *host, const KnownIssues *known_issues);
/* What holds on any device, as an array of sentences. */
json_t *general_hints(Geometry geometry);
