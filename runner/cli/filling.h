#pragma once

#include "cli/recording.h"

/* `run --reference`: copies each of the user's files with open outputs into the run's folder, fills
 * them in there, and has the run use the copy. Returns false where the reference failed on one. */
bool fill_from_reference(Run *run, const Target *reference);
