/* Narrows a confirmed failure down to the smallest input that shows it. */
#pragma once

#include "supervisor/investigation.h"

/* Where the case crashed in try_part(), lets it go on from there in new workers, so that it can
 * shrink the crash. */
void shrink_crash(Investigation *investigation);
/* Where the case has a searchable size, finds the boundary at which the trouble begins. */
void find_boundary(Investigation *investigation);
