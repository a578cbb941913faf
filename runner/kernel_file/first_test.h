/* Guesses a launch for a kernel that has none, from its signature. */
#pragma once

#include "kernel_file/kernel_file.h"

/* Adds a test with all its outputs left open. Sets the file's `problem` where it cannot. */
void add_first_test(KernelFile *file, const char *kernel);
