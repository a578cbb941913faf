/* The header of NumPy's .npy format. */
#pragma once

#include "model/data.h"

enum { LONGEST_NPY_HEADER = 4096 };

/* Checks that a file which begins with the `length` bytes at `start`, followed by a NUL, holds the
 * elements that `data` calls for. Returns "" and sets where they begin, or returns what is wrong.
 */
Label check_npy_header(const char *start, size_t length, const Data *data, uint64_t *offset);
