/* Oclgrind, with its checks for races and uninitialised values on. */
#pragma once

#include "supervisor/bench.h"

/* NULL where it is not installed. */
const Target *oclgrind_target(void);
/* This one also objects where several items write the same value to one place. Real kernels do that
 * without harm, so it blames no kernel, but a reduction must not bring it in. */
const Target *strict_oclgrind_target(void);
void forget_oclgrind(void);
/* Runs a case on one of the two, in a new process. */
Attempt simulate(const Target *target, const Listing *listing, const Settings *settings,
                 Request request);
