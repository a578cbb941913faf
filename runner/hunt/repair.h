/* Makes a kernel valid by changing what the interpreter objects to, one place at a time. */
#pragma once

#include "hunt/tree.h"

/* Returns whether the tree is valid now. It has been checked either way. */
bool repair_tree(Tree *tree);
/* A declaration or a function that nothing names, and that could go. */
bool is_unused(const Tree *tree, Site site);
void drop_the_unused(Tree *tree);
/* Gives each group these sides, and keeps the number of groups. The tree may then need repair. */
void resize_groups(Tree *tree, Range group);
