/* Drafts a known issue from a finding. */
#pragma once

#include "known/matching.h"

/* As narrow as the evidence: this device, this version and these parts. The user widens it. It
 * describes `part`, or with NULL the worst failure that is not yet known and those like it. */
json_t *draft_entry(const json_t *host, const json_t *device, Result *result, const char *part);
/* A hunt names each kernel anew, so an entry for its finding must match the whole pattern. */
void widen_to_its_pattern(json_t *entry, const char *pattern);
