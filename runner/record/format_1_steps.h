/* Makes a step of format 1 describe itself, as a step does in format 2. */
#pragma once

#include "model/geometry.h"

void upgrade_format_1_step(json_t *step, const DeviceLimits *device);
