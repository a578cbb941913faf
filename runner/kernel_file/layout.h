/* Where the values of one element lie in memory, for a scalar, a vector or a struct. */
#pragma once

#include "model/data.h"

typedef struct {
    Type type;
    size_t offset;
} Slot;

typedef struct {
    Slot *slots; /* one for each value that a file lists */
    size_t slot_count;
    size_t bytes, alignment;
    bool is_struct;
} Layout;

/* Reads "float4" or "struct{char,int[2]}". The caller frees `slots`, also after a problem, which
 * is what this returns where it is not NULL. A pixel of three channels has no padding. */
const char *parse_layout(const char *type_name, bool is_pixel, Layout *layout);
/* The type of the Data that holds such elements. */
Type storage_type(const Layout *layout);
/* Where the value numbered `index` of a list lies. */
Slot slot_of(const Layout *layout, size_t index);
/* What the word `random` stands for in the argument `index`. */
Data random_contents(Type type, size_t count, unsigned index);
