#pragma once

#include "opencl/routines/count_notice.h"

/* `record` has a third cl_uint, for the status. */
static void CL_CALLBACK count_event_notice(cl_event event, cl_int status, void *record)
{
    (void)event;
    ((volatile cl_uint *)record)[2] = (cl_uint)status;
    count_notice(record);
}
