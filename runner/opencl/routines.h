/* The routines of routines.def, and those that a driver calls back. Only routines.c includes this.
 *
 * A reproducer gets a routine's file word for word, without the `cl.` before each OpenCL call. So
 * each is plain C99, holds one static function, and includes only its neighbours and the system's
 * headers. */
#pragma once

#include "opencl/calls.h"

#include "opencl/routines/await_count.h"
#include "opencl/routines/copy_rows.h"
#include "opencl/routines/handle_in.h"
#include "opencl/routines/host_memory.h"
#include "opencl/routines/store_size.h"

#include "opencl/routines/add_natively.h"
#include "opencl/routines/count_context_notice.h"
#include "opencl/routines/count_event_notice.h"
#include "opencl/routines/count_memory_notice.h"
#include "opencl/routines/count_program_notice.h"
#include "opencl/routines/count_svm_notice.h"
#include "opencl/routines/idle_natively.h"

/* What with_function() can name. */
#define EACH_CALLBACK(ROW) \
    ROW(add_natively) \
    ROW(count_context_notice) \
    ROW(count_event_notice) \
    ROW(count_memory_notice) \
    ROW(count_program_notice) \
    ROW(count_svm_notice) \
    ROW(idle_natively)
