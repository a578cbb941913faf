/* Lists every driver's devices, each driver in a worker of its own. */
#pragma once

#include <jansson.h>

#include "base/text.h"

typedef struct {
    json_t *drivers, *devices, *loader; /* as in results.json */
    char ***environments;               /* one for each driver */
    char *loader_problem;               /* NULL where there is a loader */
} Discovery;

/* `named` holds the --driver options. `variables` is an object for the workers, or NULL. */
Discovery discover(const json_t *named, const json_t *variables, double timeout, size_t jobs);
char **environment_of(const Discovery *discovery, const json_t *device);
bool has_broken_driver(const Discovery *discovery);
void free_discovery(Discovery *discovery);
