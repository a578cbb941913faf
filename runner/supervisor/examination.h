/* All that happens to one case on one device, from its first attempt to its journalled result. */
#pragma once

#include "supervisor/attempt.h"
#include "supervisor/scheduler.h"

/* NULL where the journal cannot be written, which also stops the run. */
json_t *examine(const Plan *plan, Bench *bench, const Listing *listing);
/* The command that runs a case again on a device, after the cases of `before` (an array or NULL).
 */
char *repeat_command(const Plan *plan, const json_t *device, const Listing *listing,
                     const json_t *before);
