#pragma once

#include "opencl/routines/count_notice.h"

/* For clEnqueueSVMFree. It frees nothing. */
static void CL_CALLBACK count_svm_notice(cl_command_queue queue, cl_uint count, void **pointers,
                                         void *record)
{
    (void)queue, (void)count, (void)pointers;
    count_notice(record);
}
