/* The kernel object_arguments, which takes every kind of argument. */
#pragma once

#include "objects.h"

enum { OUT, PLAIN, FIXED, ROOM, WORDS, VECTOR, TRIPLE, SEEN = 5 };

/* Sets all but the output, so that object_arguments writes the numbers from `first`. */
static inline void set_all(Test *t, Kernel *kernel, cl_uint first)
{
    set_buffer(t, kernel, PLAIN, buffer(t, UINTS(first)));
    set_buffer(t, kernel, FIXED, buffer(t, UINTS(first + 1)));
    set_local(t, kernel, ROOM, (first + 2) * sizeof(cl_uint));
    set_value(t, kernel, WORDS, fill(TYPE_UCHAR, 1, first + 2));
    set_value(t, kernel, VECTOR, UINTS(0, 0, 0, first + 3));
    set_value(t, kernel, TRIPLE, UINTS(0, 0, first + 4));
}

static inline Kernel *ready_kernel(Test *t, const Program *program, cl_uint first)
{
    Kernel *kernel = new_kernel(t, program, "object_arguments");
    set_all(t, kernel, first);
    return kernel;
}

static inline Data seen_from(cl_uint first)
{
    return sequence(TYPE_UINT, SEEN, first, 1);
}

/* The other way is a pointer to a NULL handle. */
static inline void set_no_value(Test *t, Kernel *kernel, unsigned index)
{
    call(t, OPENCL("clSetKernelArg", with_object("kernel", kernel->object),
                   with_number("index", index), with_number("argument_size", sizeof(cl_mem)),
                   without("argument_value")));
}
