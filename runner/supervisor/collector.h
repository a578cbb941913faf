/* Folds a worker's events into an Attempt. docs/architecture.md lists the events. */
#pragma once

#include "model/protocol.h"
#include "supervisor/process.h"

/* Reads events until the case has ended, in whatever way. `first_part` is the request's. */
Attempt collect_attempt(Worker *worker, size_t first_part);
