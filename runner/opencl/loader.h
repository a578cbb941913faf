/* The OpenCL loader, opened at run time and by workers only. */
#pragma once

#include "opencl/calls.h"

/* Fills `cl`. Returns NULL, or why there is no usable loader. */
char *open_loader(void);
json_t *describe_loader(void);
/* Loads a driver the way a loader would. Returns its file, or NULL and the cause in `problem`. */
char *locate_driver(const char *library, char **problem);
