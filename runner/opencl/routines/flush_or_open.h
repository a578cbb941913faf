#pragma once

#include "opencl/routines/sleep_for.h"
#include "opencl/routines/thread_job.h"

/* The objects are a user event and an event to watch. The first thread flushes the queue, which on
 * some drivers waits for the user event. The second waits `number` milliseconds, takes the watched
 * status as the result, and completes the user event. */
static cl_int flush_or_open(const ThreadJob *job)
{
    if (job->index == 0)
        return cl.clFlush(job->queue);
    sleep_for(job->number);
    cl_int code = cl.clGetEventInfo(job->objects[1], CL_EVENT_COMMAND_EXECUTION_STATUS,
                                    sizeof(cl_int), job->results, NULL);
    TRIED(cl.clSetUserEventStatus(job->objects[0], CL_COMPLETE));
    return code;
}
