/* Runs a parsed kernel file through the harness. */
#pragma once

#include "harness/test.h"
#include "kernel_file/kernel_file.h"

/* A Part whose argument is a KernelFile. */
void run_kernel_file(Test *t, const void *argument);

/* The same in pieces. The program is NULL after a refusal that the file expects. */
Program *build_kernel_file(Test *t, const KernelFile *file);
void run_file_test(Test *t, const KernelFile *file, Program *program, const FileTest *test);
