#pragma once

#include "opencl/routines/add_in_thread.h"

/* Makes `number` launches. The objects are a program, and a queue for each thread. */
static cl_int launch_in_thread(const ThreadJob *job)
{
    return add_in_thread(job, job->objects[0], job->objects[1 + job->index], job->number);
}
