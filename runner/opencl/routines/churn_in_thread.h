#pragma once

#include "opencl/routines/thread_job.h"

/* Makes and releases objects `number` times. The objects given are a program and a buffer. */
static cl_int churn_in_thread(const ThreadJob *job)
{
    cl_program program = job->objects[0];
    cl_mem parent = job->objects[1];
    cl_buffer_region region = {0, 4};
    for (cl_uint round = 0; round < job->number; round++) {
        cl_int code;
        cl_kernel kernel;
        cl_mem whole, piece;
        cl_event event;
        TRIED(cl.clRetainContext(job->context));
        TRIED(cl.clRetainCommandQueue(job->queue));
        TRIED(cl.clRetainProgram(program));
        TRIED(cl.clRetainMemObject(parent));
        MADE(kernel = cl.clCreateKernel(program, "object_add", &code));
        MADE(whole = cl.clCreateBuffer(job->context, CL_MEM_READ_WRITE, 64, NULL, &code));
        MADE(piece = cl.clCreateSubBuffer(parent, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION,
                                          &region, &code));
        MADE(event = cl.clCreateUserEvent(job->context, &code));
        TRIED(cl.clSetUserEventStatus(event, CL_COMPLETE));
        TRIED(cl.clReleaseEvent(event));
        TRIED(cl.clReleaseMemObject(piece));
        TRIED(cl.clReleaseMemObject(whole));
        TRIED(cl.clReleaseKernel(kernel));
        TRIED(cl.clReleaseMemObject(parent));
        TRIED(cl.clReleaseProgram(program));
        TRIED(cl.clReleaseCommandQueue(job->queue));
        TRIED(cl.clReleaseContext(job->context));
    }
    return CL_SUCCESS;
}
