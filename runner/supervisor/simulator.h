/* Oclgrind, with its checks for races and uninitialised values on. */
#pragma once

#include "supervisor/bench.h"

/* NULL where it is not installed. */
const Target *oclgrind_target(void);
void forget_oclgrind(void);
/* Runs a case there, in a new process. */
Attempt simulate(const Listing *listing, const Settings *settings, Request request);
