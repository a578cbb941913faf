/* What the specification leaves to the driver in a kernel's outputs, as far as its source shows. */
#pragma once

#include "kernel_file/kernel_file.h"

typedef struct {
    const char *why_outputs_may_vary; /* or NULL */
    bool is_rough;                    /* it asks for fast maths in place of exact */
} Latitude;

Latitude latitude_of(const KernelFile *file, const FileTest *test);
