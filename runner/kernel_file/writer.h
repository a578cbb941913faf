/* Writes a kernel file, such that reading it gives the same case again.
 *
 * A file that is built in memory needs only `source`, and for each test `kernel` and `global`.
 * A named buffer comes before the arguments that refer to it.
 *
 * What is written stands alone: included files are put in place, and absolute -I folders left out.
 * The padding of structs and 3-vectors may be lost, and the program's line ends become LF. */
#pragma once

#include "kernel_file/kernel_file.h"

/* Longer lists of values go to data files. */
enum { LONGEST_WRITTEN_LIST = 4096, LONGEST_LIST_FOR_READING = 256 };

/* Writes the .cl file `path`, and beside it data files that are named by their contents. Returns
 * NULL, or a new text that says why the file cannot be written; then it has left nothing behind. */
char *write_kernel_file(const KernelFile *file, const char *path);
/* The text alone, with all data listed in it. Or NULL, and a new text in `problem`. */
char *kernel_file_text(const KernelFile *file, char **problem);
