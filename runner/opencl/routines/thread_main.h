#pragma once

#include "opencl/routines/thread_job.h"

#ifdef _WIN32
#include <windows.h>
#define GIVE_WAY() Sleep(0)
#define THREAD_RESULT DWORD WINAPI
#else
#include <sched.h>
#define GIVE_WAY() sched_yield()
#define THREAD_RESULT void *
#endif

/* It spins, since threads that are woken start too far apart to meet in one call. */
static THREAD_RESULT thread_main(void *argument)
{
    ThreadJob *job = argument;
    for (job->is_ready = 1; !job->may_start;)
        GIVE_WAY();
    job->code = job->work(job);
    return 0;
}
