/* Turns trees into an ordinary kernel file, with the interpreter's output as the expected one. */
#pragma once

#include "hunt/tree.h"
#include "kernel_file/kernel_file.h"

/* One program, with a test for each of the trees, which must be valid. */
KernelFile *file_of_trees(Tree *const *trees, size_t count);
/* Whether it has 64-bit integers, atomic functions or more than a kilobyte of local memory. */
bool needs_full_profile(const Tree *tree);
/* Writes that file, with the question and the story of `about`. Returns NULL, or what went wrong,
 * which the caller frees. */
char *write_file_of_trees(Tree *const *trees, size_t count, Case about, const char *path);
