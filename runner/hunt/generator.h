/* Makes random kernels that are valid OpenCL C 1.1, and have one right output. */
#pragma once

#include "hunt/tree.h"

/* Depends on these two numbers alone. */
Tree *generate_kernel(uint64_t seed, uint64_t number);
