#pragma once

#include <stdio.h>

#include "opencl/routines/add_in_thread.h"

/* Builds and runs the source, in `number` variants among all threads. */
static cl_int build_in_thread(const ThreadJob *job)
{
    cl_int code;
    cl_program program;
    const char *source = job->source;
    char options[32];
    snprintf(options, sizeof options, "-D EXTRA=%u", 1000 * (job->index % job->number + 1));
    MADE(program = cl.clCreateProgramWithSource(job->context, 1, &source, NULL, &code));
    TRIED(cl.clBuildProgram(program, 1, &job->device, options, NULL, NULL));
    TRIED(add_in_thread(job, program, job->queue, 1));
    return cl.clReleaseProgram(program);
}
