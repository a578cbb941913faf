#pragma once

#include "opencl/routines/count_notice.h"

/* For a program of one device. `record` has a third cl_uint, for the build status seen here. */
static void CL_CALLBACK count_build_notice(cl_program program, void *record)
{
    cl_device_id only;
    cl_build_status status = CL_BUILD_NONE;
    if (cl.clGetProgramInfo(program, CL_PROGRAM_DEVICES, sizeof only, &only, NULL) == CL_SUCCESS)
        cl.clGetProgramBuildInfo(program, only, CL_PROGRAM_BUILD_STATUS, sizeof status, &status,
                                 NULL);
    ((volatile cl_uint *)record)[2] = (cl_uint)status;
    count_notice(record);
}
