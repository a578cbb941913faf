/* What a program's source declares, as far as that shows without a preprocessor. */
#pragma once

#include <jansson.h>

/* The names of the kernels that a source declares, as an array. */
json_t *kernel_names_in(const char *source);
/* By kernel, an array that is true for each parameter known to point to global or constant memory.
 */
json_t *global_parameters_in(const char *source);

typedef enum {
    KERNEL_IS_ABSENT,
    KERNEL_MAY_EXIST, /* it depends on a macro, an #if, or an #include that is left to the driver */
    KERNEL_IS_DEFINED,
} KernelPresence;

KernelPresence kernel_presence(const char *source, const char *options, const char *name);
/* " Did you mean 'a'?" or else " The program's kernels are: a, b.", or "" where none shows. */
char *suggest_kernel(const char *source, const char *name);
