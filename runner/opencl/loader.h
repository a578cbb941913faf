/* The OpenCL loader, opened at run time and by workers only. */
#pragma once

#include "model/opencl_headers.h"

#include <CL/cl_icd.h>
#include <jansson.h>
#include <stdbool.h>

/* Entry points after 1.1 may be NULL. */
extern cl_icd_dispatch cl;

/* Returns NULL, or why there is no usable loader. */
char *open_loader(void);
json_t *describe_loader(void);
/* Loads a driver the way a loader would. Returns its file, or NULL and the cause in `problem`. */
char *locate_driver(const char *library, char **problem);
