/* The arguments of one test of a kernel file. */
#pragma once

#include "harness/test.h"
#include "kernel_file/kernel_file.h"

/* Makes the test's objects and sets every argument. Returns the object of each of its entries. */
Buffer **bind_file_arguments(Test *t, const KernelFile *file, const FileTest *test, Kernel *kernel);
void check_file_outputs(Test *t, const FileTest *test, Buffer **objects);
