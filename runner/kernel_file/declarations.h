/* What a program's source declares, as far as that shows without a preprocessor. */
#pragma once

#include <jansson.h>

/* The names of the kernels that a source declares, as an array. */
json_t *kernel_names_in(const char *source);
