/* The arguments of one test of a kernel file. */
#pragma once

#include "harness/test.h"
#include "kernel_file/kernel_file.h"

/* Makes the test's objects and sets every argument. Returns the object of each of its entries. */
Buffer **bind_file_arguments(Test *t, const KernelFile *file, const FileTest *test, Kernel *kernel);
void check_file_outputs(Test *t, const FileTest *test, Buffer **objects);
/* In place of that: writes each buffer and image to a file, named `prefix`, a dash and its index.
 */
void save_file_outputs(Test *t, const FileTest *test, Buffer **objects, const char *prefix);
