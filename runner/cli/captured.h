/* What `capture` does once the program has ended. */
#pragma once

#include "supervisor/discovery.h"

#define OMISSIONS_NAME "left-out.txt"

/* Writes a kernel file into `folder` for each launch in `records`, and says what it left out, in
 * OMISSIONS_NAME too. */
void write_captured_files(const char *records, const char *folder, const Discovery *discovery,
                          bool leaves_outputs_open);
/* Prints each call that failed, with what `explain` says of it. */
void show_failed_calls(const char *records, const Discovery *discovery);
/* The lines of one of the layer's files, each once, as an array. */
json_t *recorded_lines(const char *records, const char *name);
