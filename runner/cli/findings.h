/* Finds one finding in a run's results, for the commands that take it further. */
#pragma once

#include "kernel_file/kernel_file.h"

typedef struct {
    json_t *results;
    const json_t *listing, *device, *result;
    char *folder; /* of the results */
} Finding;

bool is_a_finding(const json_t *result);
/* Both end the program where there is not just one such. */
Finding open_finding(const char *results_path, const char *case_id, const json_t *options);
KernelFile *kernel_file_of(const Finding *finding);
void close_finding(Finding *finding);
