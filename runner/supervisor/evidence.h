/* What a vendor asks next about a kernel that gives wrong data or crashes. */
#pragma once

#include "supervisor/investigation.h"

/* Adds the outcome with -cl-opt-disable, and Oclgrind's where that is installed. */
void gather_evidence(Investigation *investigation);
/* With its checks for races and uninitialised values on. NULL where it is not installed. */
const Target *oclgrind_target(void);
void forget_oclgrind(void);
