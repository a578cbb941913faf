#pragma once

#include "opencl/routines/thread_job.h"

/* The objects are a user event for each thread. Its status becomes minus `number`. */
static cl_int end_event_in_thread(const ThreadJob *job)
{
    return cl.clSetUserEventStatus(job->objects[job->index], -(cl_int)job->number);
}
