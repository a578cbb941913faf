/* Learns from a driver what a kernel file leaves open. */
#pragma once

#include "kernel_file/kernel_file.h"
#include "kernel_file/parameters.h"
#include "supervisor/bench.h"

/* The driver's device that is most like `wanted`, which may be NULL. Ends the program where it has
 * none. */
Target target_of_driver(const char *driver, const json_t *wanted, const json_t *variables);
/* A user's kernel file as a case. It borrows the path. */
Listing listing_of_file(const char *path);

/* With every macro and typedef followed. Where the driver does not tell, as parameters_of() has
 * them. */
Parameters ask_for_parameters(Bench *bench, const char *source, const char *options,
                              const char *kernel);

/* Those are the buffers and images that the kernel may write, and that have no arg_out. */
bool has_open_outputs(const KernelFile *file);

typedef enum { FILL_OPEN_OUTPUTS, RENEW_ALL_OUTPUTS } Filling;

/* Runs the file, and changes it where that passes. The caller frees the attempt. */
Attempt fill_outputs(Bench *bench, KernelFile *file, Filling filling, const char *extra_options);
