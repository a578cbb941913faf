/* A kernel's parameters, as far as they show without a preprocessor. */
#pragma once

#include "kernel_file/tokens.h"

typedef enum {
    PARAMETER_VALUE,
    PARAMETER_BUFFER,
    PARAMETER_LOCAL,
    PARAMETER_IMAGE,
    PARAMETER_SAMPLER,
} ParameterKind;

typedef struct {
    ParameterKind kind;
    Label type; /* as in "float4" or "image2d_t", without any star */
    bool is_only_read;
    /* Where it was read from a source. */
    Token name;
    const char *start, *end;
    bool is_unused;
} Parameter;

typedef struct {
    Parameter *items;
    size_t count;
} Parameters;

/* Follows a typedef or a #define that the source has just once. `items` is NULL where the source
 * does not plainly define that kernel, and the caller frees it otherwise. */
Parameters parameters_of(const char *source, const char *kernel);
