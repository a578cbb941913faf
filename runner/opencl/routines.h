/* The routines of routines.def, and those that a driver calls back. Only routines.c includes this.
 *
 * A reproducer gets a routine's file word for word, without the `cl.` before each OpenCL call. So
 * each is plain C99, holds one static function, and includes only its neighbours and the system's
 * headers. */
#pragma once

#include "opencl/calls.h"
#include "opencl/entries.h"

#include "opencl/routines/await_build.h"
#include "opencl/routines/await_count.h"
#include "opencl/routines/copy_rows.h"
#include "opencl/routines/handle_in.h"
#include "opencl/routines/host_memory.h"
#include "opencl/routines/host_text.h"
#include "opencl/routines/in_threads.h"
#include "opencl/routines/store_size.h"

#include "opencl/routines/add_natively.h"
#include "opencl/routines/complete_in_callback.h"
#include "opencl/routines/count_build_notice.h"
#include "opencl/routines/count_context_notice.h"
#include "opencl/routines/count_event_notice.h"
#include "opencl/routines/count_memory_notice.h"
#include "opencl/routines/count_program_notice.h"
#include "opencl/routines/count_svm_notice.h"
#include "opencl/routines/idle_natively.h"

/* The work of in_threads(). */
#include "opencl/routines/build_in_thread.h"
#include "opencl/routines/churn_in_thread.h"
#include "opencl/routines/end_event_in_thread.h"
#include "opencl/routines/flush_or_open.h"
#include "opencl/routines/launch_in_thread.h"

/* What with_function() can name. */
#define EACH_CALLBACK(ROW) \
    ROW(add_natively) \
    ROW(complete_in_callback) \
    ROW(count_build_notice) \
    ROW(count_context_notice) \
    ROW(count_event_notice) \
    ROW(count_memory_notice) \
    ROW(count_program_notice) \
    ROW(count_svm_notice) \
    ROW(idle_natively) \
    ROW(build_in_thread) \
    ROW(churn_in_thread) \
    ROW(end_event_in_thread) \
    ROW(flush_or_open) \
    ROW(launch_in_thread)
