/* Gives the one output that a kernel may have, or says why there is no such thing. */
#pragma once

#include "hunt/flaw.h"
#include "model/data.h"

/* One parameter of the kernel. A buffer is cut to the elements that the kernel reaches. */
typedef struct {
    Data before, after; /* `after` has no elements unless the kernel can write there */
} Contents;

typedef struct {
    Arena arena;
    Flaw flaw;
    Contents *parameters;
    /* The first value of the expression that was to be watched, if it was ever reached. */
    bool has_seen;
    Lanes seen;
} Interpretation;

/* Checks the tree and runs it. `watched` may be NULL. Free the arena afterwards. */
Interpretation interpret(Tree *tree, const Node *watched);
