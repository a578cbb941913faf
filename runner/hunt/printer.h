/* Turns a tree into OpenCL C 1.1. */
#pragma once

#include "hunt/tree.h"

/* The tree must have been checked. The kernel is called "k" and then `suffix`, and every other name
 * at the program's level ends so too, so that several kernels can share a program. */
char *print_tree(const Tree *tree, const char *suffix);
