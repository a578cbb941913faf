#pragma once

#include "opencl/routines/count_notice.h"

static void CL_CALLBACK count_memory_notice(cl_mem memory, void *record)
{
    (void)memory;
    count_notice(record);
}
