#pragma once

#include "opencl/routines/sleep_for.h"

/* A build that was given a callback may go on after its call has returned. */
static cl_int await_build(cl_program program, cl_device_id on)
{
    for (;; sleep_for(1)) {
        cl_build_status status;
        cl_int code = cl.clGetProgramBuildInfo(program, on, CL_PROGRAM_BUILD_STATUS, sizeof status,
                                               &status, NULL);
        if (code != CL_SUCCESS || status != CL_BUILD_IN_PROGRESS)
            return code;
    }
}
