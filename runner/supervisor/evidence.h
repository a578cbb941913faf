/* What a vendor asks next about a kernel that gives wrong data or crashes. */
#pragma once

#include "supervisor/investigation.h"

/* Adds the outcome with -cl-opt-disable, and Oclgrind's where that is installed. */
void gather_evidence(Investigation *investigation);
void forget_oclgrind(void);
