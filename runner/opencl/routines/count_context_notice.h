#pragma once

#include "opencl/routines/count_notice.h"

static void CL_CALLBACK count_context_notice(cl_context context, void *record)
{
    (void)context;
    count_notice(record);
}
