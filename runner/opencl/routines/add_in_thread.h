#pragma once

#include "opencl/routines/thread_job.h"

/* Has a new kernel of the program add the thread's index plus 1 to a new buffer, `times` times. The
 * sum is the thread's result. */
static cl_int add_in_thread(const ThreadJob *job, cl_program program, cl_command_queue queue,
                            cl_uint times)
{
    cl_int code;
    cl_kernel kernel;
    cl_mem sum;
    cl_uint zero = 0, addend = job->index + 1;
    size_t one = 1;
    MADE(kernel = cl.clCreateKernel(program, "object_add", &code));
    MADE(sum = cl.clCreateBuffer(job->context, CL_MEM_COPY_HOST_PTR, sizeof zero, &zero, &code));
    TRIED(cl.clSetKernelArg(kernel, 0, sizeof sum, &sum));
    TRIED(cl.clSetKernelArg(kernel, 1, sizeof addend, &addend));
    while (times--)
        TRIED(cl.clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &one, &one, 0, NULL, NULL));
    TRIED(cl.clEnqueueReadBuffer(queue, sum, CL_TRUE, 0, sizeof zero, &job->results[job->index], 0,
                                 NULL, NULL));
    TRIED(cl.clReleaseKernel(kernel));
    return cl.clReleaseMemObject(sum);
}
