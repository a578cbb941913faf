/* What a vendor asks next about a kernel that gives wrong data or crashes. */
#pragma once

#include "supervisor/attempt.h"

/* Adds `evidence`: the outcome with -cl-opt-disable, and Oclgrind's view where it is installed. */
void gather_evidence(Bench *bench, const Listing *listing, json_t *result);
void forget_oclgrind(void);
