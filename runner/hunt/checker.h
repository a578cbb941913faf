/* The half of the interpreter that needs no run: names, types, and where a statement may stand.
 * It accepts less than OpenCL C 1.1 does, and never more. */
#pragma once

#include "hunt/flaw.h"

/* Sets the type of every expression, and the declaration of every name. */
Flaw check_tree(Tree *tree);
/* A copy of a valid tree, with its types and declarations filled in. */
Tree *checked_copy(const Tree *tree);
