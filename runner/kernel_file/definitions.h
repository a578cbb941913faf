/* The functions of a source, and a kernel's parameters, as far as they show without a preprocessor.
 */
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
/* The struct of that name as a kernel file writes it, as in "struct{int,float[2]}". Or "", unless
 * the source defines it just once, with plain members and no attribute. */
Label struct_named(const char *source, const char *name);
/* The same for the elements of a buffer. Floats of one type need no struct, and then can have a
 * tolerance. A scalar or a vector stays as it is. */
Label element_type_of(const char *source, const char *type);
/* A scalar or a vector. */
bool is_number_type(const char *type);
