#pragma once

#include "opencl/routines/sleep_for.h"

/* Waits until a callback has counted that far in `record`, or the time is up. */
static void await_count(const void *record, cl_uint count, cl_uint milliseconds)
{
    while (*(const volatile cl_uint *)record < count && milliseconds--)
        sleep_for(1);
}
