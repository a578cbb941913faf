/* Reports get attached to public tickets, so they say nothing of who ran them, or where. */
#pragma once

#include <jansson.h>

#include "record/private_text.h"

const Identity *own_identity(void);
/* A copy of a run's header, a case or a result, in which the text that came from the machine names
 * no home folder, user or host. Kernels, options, ids and data are never touched. */
json_t *redact(const Identity *identity, const json_t *value);
