#pragma once

#include <string.h>

/* A native kernel. Its arguments are a count, an addend, and pointers to a source and a target. */
static void CL_CALLBACK add_natively(void *arguments)
{
    struct {
        size_t count, addend;
        cl_uint *source, *target;
    } given;
    memcpy(&given, arguments, sizeof given);
    for (size_t i = 0; i < given.count; i++)
        given.target[i] = given.source[i] + (cl_uint)given.addend;
}
