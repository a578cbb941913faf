/* What a vendor asks next about a kernel that gives wrong data or crashes. */
#pragma once

#include "supervisor/investigation.h"

/* Adds the outcomes with -cl-opt-disable and with the driver's own switches, Oclgrind's, and a
 * crash's backtrace. */
void gather_evidence(Investigation *investigation);
