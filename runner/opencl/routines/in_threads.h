#pragma once

#include "opencl/routines/thread_main.h"

#ifndef _WIN32
#include <pthread.h>
#endif

/* Does the work in up to 16 threads at once, the caller's first, and returns the first error. */
static cl_int in_threads(ThreadWork work, cl_uint count, cl_uint number, cl_context context,
                         cl_device_id on, cl_command_queue queue, void *const *objects,
                         const char *source, void *results)
{
    enum { MOST_THREADS = 16, STACK_BYTES = 8 << 20 }; /* a compiler needs a main thread's stack */
    ThreadJob jobs[MOST_THREADS];
#ifdef _WIN32
    HANDLE threads[MOST_THREADS];
#else
    pthread_t threads[MOST_THREADS];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
#endif
    jobs[0] = (ThreadJob){work, 0, number, context, on, queue, objects, source, results, 0, 0, 0};
    cl_uint started = 1;
    for (; started < count && started < MOST_THREADS; started++) {
        ThreadJob *job = &jobs[started];
        *job = jobs[0];
        job->index = started;
#ifdef _WIN32
        threads[started] = CreateThread(NULL, STACK_BYTES, thread_main, job, 0, NULL);
        if (!threads[started])
            break;
#else
        if (pthread_create(&threads[started], &attributes, thread_main, job))
            break;
#endif
        while (!job->is_ready)
            GIVE_WAY();
    }
    for (cl_uint i = 1; i < started; i++)
        jobs[i].may_start = 1;

    cl_int code = started < count ? CL_OUT_OF_HOST_MEMORY : work(&jobs[0]);
    for (cl_uint i = 1; i < started; i++) {
#ifdef _WIN32
        WaitForSingleObject(threads[i], INFINITE);
        CloseHandle(threads[i]);
#else
        pthread_join(threads[i], NULL);
#endif
        code = code != CL_SUCCESS ? code : jobs[i].code;
    }
#ifndef _WIN32
    pthread_attr_destroy(&attributes);
#endif
    return code;
}
