/* Shrinks a kernel for as long as it keeps failing. It may try any edit, since the interpreter
 * refuses what is invalid and gives the new expected values. */
#pragma once

#include "hunt/tree.h"

enum { MOST_CANDIDATES = 8 };

typedef struct {
    /* The index of the first of these valid kernels that still fails, or else `count`. There are
     * at most MOST_CANDIDATES. */
    size_t (*first_failing)(void *context, Tree *const *candidates, size_t count);
    /* Asked between tries. */
    bool (*should_go_on)(void *context);
    void *context;
} Oracle;

/* Returns a new tree, which is checked. It is finished where no edit is left to try. */
Tree *reduce_tree(const Tree *tree, const Oracle *oracle, bool *is_finished);
