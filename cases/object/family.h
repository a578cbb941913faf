/* The kernels of object_family.cl. */
#pragma once

#include "objects.h"

static const struct {
    const char *name;
    cl_uint arguments;
} members[] = {{"member", 3}, {"member_2", 1}, {"member_22", 2}};

/* The size that member_2 requires. */
static inline unsigned family_side(Test *t)
{
    return sides_fit(&device(t)->limits, RANGE(2)) && device(t)->limits.max_group >= 2 ? 2 : 1;
}

static inline Program *build_family(Test *t)
{
    return build_program(t, "object_family", family_side(t) == 2 ? "-D SIDE=2" : "-D SIDE=1");
}

static inline Answer name_of(Test *t, const Kernel *kernel)
{
    return ask_kernel(t, kernel, CL_KERNEL_FUNCTION_NAME, TYPE_CHAR, 64);
}

static inline Number argument_count(Test *t, const Kernel *kernel)
{
    return answer_value(ask_kernel(t, kernel, CL_KERNEL_NUM_ARGS, TYPE_UINT, 1), 0);
}
