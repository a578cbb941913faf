/* The functions of a source, as far as they show without a preprocessor. */
#pragma once

#include "kernel_file/tokens.h"

typedef struct {
    const char *start, *end; /* `start` is NULL after the last */
    Token name;
    const char *parameters; /* behind the opening bracket */
    bool is_kernel;
} Definition;

Definition next_definition(const char **cursor);
size_t count_mentions(const char *source, Token name);
/* Without the functions that these kernels, with spaces between them, do not reach. */
char *source_for_kernels(const char *source, const char *kernels);
