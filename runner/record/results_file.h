/* results.json: written from a journal, and read back by the commands that need no Python. */
#pragma once

#include "record/journal.h"

/* The file appears whole or not at all. Returns libuv's error, or 0. */
int write_results(const Journal *journal, const char *path);
/* The same into an open file. */
int send_results(const Journal *journal, int file);
/* Takes a results.json, a journal, or the folder of either, and gives it in the present format.
 * Ends the program on bad input. */
json_t *read_results(const char *path);
