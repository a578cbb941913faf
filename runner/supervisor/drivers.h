/* Finds the registered drivers, and makes environments in which the loader sees only one. */
#pragma once

#include <jansson.h>

/* The libraries behind `named` (libraries or .icd files), or with none named the registered ones.
 * The library "" stands for whatever the system's loader finds by itself. */
json_t *driver_libraries(const json_t *named);

/* A worker's environment that shows the loader these libraries and nothing else. `additions` is
 * an object of further variables, or NULL. Lasts until remove_driver_environments(). */
char **driver_environment(const json_t *libraries, const json_t *additions);
void remove_driver_environments(void);

/* Oclgrind's driver library, or NULL where Oclgrind is not installed. */
char *find_oclgrind(void);
/* A temporary folder that goes with them. Call it first before any thread starts. */
const char *scratch_folder(void);
