/* How far a kernel is from the simplest. Every step of the reducer lowers it, so it comes to an
 * end, and kernels that meet one fault come to look alike. */
#pragma once

#include "hunt/tree.h"

size_t weight_of(const Tree *tree);
