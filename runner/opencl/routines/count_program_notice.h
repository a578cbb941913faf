#pragma once

#include "opencl/routines/count_notice.h"

static void CL_CALLBACK count_program_notice(cl_program program, void *record)
{
    (void)program;
    count_notice(record);
}
