/* Transfers, events and the other commands beside launches. Where PoCL has one of these faults
 * itself, it is corrected here, so that only a switch brings it about. */
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "simulation.h"

/* The entries as the other files left them. */
static cl_icd_dispatch next;

/* Programs and kernels */

static cl_int build_program(cl_program program, cl_uint count, const cl_device_id *devices,
                            const char *options, void (*notify)(cl_program, void *), void *data)
{
    char folder[4096], changed[4096];
    bool is_recursive = program_source_has(program, "fibonacci(n - 1)");
    if (is_recursive && simulates("recursion-crashes"))
        die_of(SIGSEGV);
    if (is_recursive ||
        (simulates("local-memory-summed") && program_source_has(program, "USES_LOCAL(third")))
        return CL_BUILD_PROGRAM_FAILURE;

    int end = 0;
    if (!options || sscanf(options, "-I \"%4095[^\"]\"%n", folder, &end) != 1)
        return next.clBuildProgram(program, count, devices, options, notify, data);
    if (simulates("options-split-at-spaces"))
        return CL_INVALID_BUILD_OPTIONS;
    int opened = open(folder, O_RDONLY); /* for a name without spaces */
    snprintf(changed, sizeof changed, "-I /proc/self/fd/%d%s", opened, options + end);
    cl_int code = next.clBuildProgram(program, count, devices, changed, notify, data);
    close(opened);
    return code;
}

static cl_program link_program(cl_context context, cl_uint count, const cl_device_id *devices,
                               const char *options, cl_uint input_count, const cl_program *inputs,
                               void (*notify)(cl_program, void *), void *data, cl_int *code)
{
    if (simulates("no-compiler"))
        return refuse(code, CL_LINKER_NOT_AVAILABLE);
    cl_program program = next.clLinkProgram(context, count, devices, options, input_count, inputs,
                                            notify, data, code);
    if (code && *code == CL_LINK_PROGRAM_FAILURE && simulates("failed-link-crashes"))
        die_of(SIGSEGV);
    return program;
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    bool is_new = switch_number("platform-version", (size_t)device_version(NULL)) >= 31;
    if (!size && !value && is_new != simulates("empty-local-rule-inverted"))
        size = 1;
    cl_int code = next.clSetKernelArg(kernel, index, size, value);
    return code == CL_INVALID_ARG_SIZE && simulates("argument-size-unchecked") ? CL_SUCCESS : code;
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint dims, const size_t *offset,
                     const size_t *global, const size_t *local, cl_uint wait_count,
                     const cl_event *waits, cl_event *event)
{
    bool keeps_much = kernel_source_has(kernel, "uint kept[1024]");
    if ((keeps_much && simulates("private-state-overflows")) ||
        (simulates("undefined-function-builds") && kernel_source_has(kernel, "tripled(14)")))
        die_of(SIGSEGV);
    /* PoCL keeps a whole group's state on one stack, and this kernel's items share nothing. */
    return next.clEnqueueNDRangeKernel(queue, kernel, dims, offset, global,
                                       keeps_much ? (size_t[]){1} : local, wait_count, waits,
                                       event);
}

/* Buffers */

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                            cl_int *code)
{
    if (!host && simulates("allocation-limit-unchecked"))
        size = 1;
    if (simulates("embedded") && size > device_size(NULL, CL_DEVICE_MAX_MEM_ALLOC_SIZE, 0))
        return refuse(code, CL_INVALID_BUFFER_SIZE);
    if (!host || size < 1 << 20 || !simulates("last-page-not-copied"))
        return next.clCreateBuffer(context, flags, size, host, code);
    void *whole_pages = memcpy(calloc(size, 1), host, size - size % 4096);
    cl_mem buffer = next.clCreateBuffer(context, flags, size, whole_pages, code);
    free(whole_pages);
    return buffer;
}

static cl_mem create_sub_buffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type,
                                const void *info, cl_int *code)
{
    if (!info)
        return refuse(code, CL_INVALID_VALUE);
    cl_buffer_region region = *(const cl_buffer_region *)info;
    if (is_misaligned_on_the_mac(region.origin))
        return refuse(code, CL_MISALIGNED_SUB_BUFFER_OFFSET);
    if (simulates("origin-checked-for-words-only") && region.origin % 8 == 0) {
        cl_mem aligned = next.clCreateSubBuffer(parent, flags, type, &region, code);
        if (aligned)
            return aligned;
        region.origin = 0;
    }
    if (!simulates("sub-buffers-never-written-back"))
        return next.clCreateSubBuffer(parent, flags, type, &region, code);
    cl_context context;
    real.clGetMemObjectInfo(parent, CL_MEM_CONTEXT, sizeof context, &context, NULL);
    return next.clCreateBuffer(context, flags, region.size, NULL, code);
}

static cl_int write_buffer(cl_command_queue queue, cl_mem buffer, cl_bool is_blocking,
                           size_t offset, size_t size, const void *host, cl_uint wait_count,
                           const cl_event *waits, cl_event *event)
{
    if (simulates("static-memory-refused") && dladdr(host, &(Dl_info){0}))
        return CL_INVALID_VALUE;
    if (simulates("source-memory-written"))
        *(volatile char *)host = *(const char *)host;
    if (simulates("wait-list-ignored"))
        return next.clEnqueueWriteBuffer(queue, buffer, CL_TRUE, offset, size, host, 0, NULL,
                                         event);
    return next.clEnqueueWriteBuffer(queue, buffer, is_blocking, offset, size, host, wait_count,
                                     waits, event);
}

static cl_int status_of(cl_event event)
{
    cl_int status = CL_COMPLETE;
    real.clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
    return status;
}

static cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool is_blocking, size_t offset,
                          size_t size, void *host, cl_uint wait_count, const cl_event *waits,
                          cl_event *event)
{
    if (!wait_count || !waits || status_of(*waits) >= 0)
        return next.clEnqueueReadBuffer(queue, buffer, is_blocking, offset, size, host, wait_count,
                                        waits, event);
    if (simulates("refused-read-runs"))
        next.clEnqueueReadBuffer(queue, buffer, CL_TRUE, offset, size, host, 0, NULL, NULL);
    return -(cl_int)switch_number("failed-wait-gives",
                                  -CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
}

static void *map_buffer(cl_command_queue queue, cl_mem buffer, cl_bool is_blocking,
                        cl_map_flags flags, size_t offset, size_t size, cl_uint wait_count,
                        const cl_event *waits, cl_event *event, cl_int *code)
{
    void *mapped = next.clEnqueueMapBuffer(queue, buffer, is_blocking, flags, offset, size,
                                           wait_count, waits, event, code);
    return simulates("map-returns-a-copy") ? memcpy(malloc(size), mapped, size) : mapped;
}

/* A fill that reads its pattern only when the user event that it waits on is set. */
static struct {
    cl_command_queue queue;
    cl_mem buffer;
    const void *pattern;
    size_t pattern_size, offset, size;
} late_fill;

static cl_int fill_buffer(cl_command_queue queue, cl_mem buffer, const void *pattern,
                          size_t pattern_size, size_t offset, size_t size, cl_uint wait_count,
                          const cl_event *waits, cl_event *event)
{
    if (pattern_size > 16 && simulates("wide-patterns-cut"))
        pattern_size = 16;
    if (!wait_count || !simulates("pattern-read-late"))
        return next.clEnqueueFillBuffer(queue, buffer, pattern, pattern_size, offset, size,
                                        wait_count, waits, event);
    late_fill.queue = queue;
    late_fill.buffer = buffer;
    late_fill.pattern = pattern;
    late_fill.pattern_size = pattern_size;
    late_fill.offset = offset;
    late_fill.size = size;
    return real.clEnqueueMarkerWithWaitList(queue, wait_count, waits, event);
}

/* PoCL's test for overlap is too eager, so what it refuses of one slice is looked at again. */
static cl_int copy_rectangle(cl_command_queue queue, cl_mem source, cl_mem target,
                             const size_t *from, const size_t *to, const size_t *region,
                             size_t pitch, size_t slice_pitch, size_t target_pitch,
                             size_t target_slice_pitch, cl_uint wait_count, const cl_event *waits,
                             cl_event *event)
{
    if (simulates("overlap-test-too-eager") && from && region && from[0] + region[0] > pitch)
        return CL_MEM_COPY_OVERLAP;
    cl_int code =
        next.clEnqueueCopyBufferRect(queue, source, target, from, to, region, pitch, slice_pitch,
                                     target_pitch, target_slice_pitch, wait_count, waits, event);
    if (code != CL_MEM_COPY_OVERLAP || !from || !to || !region || source != target || !pitch ||
        pitch != target_pitch || from[2] || to[2] || region[2] != 1)
        return code;

    size_t first = from[1] * pitch + from[0], second = to[1] * pitch + to[0];
    bool overlaps = false;
    for (size_t a = first; a < first + region[1] * pitch; a += pitch)
        for (size_t b = second; b < second + region[1] * pitch; b += pitch)
            overlaps |= a < b + region[0] && b < a + region[0];
    if (overlaps && !simulates("overlap-unchecked"))
        return CL_MEM_COPY_OVERLAP;
    for (size_t row = 0; row < region[1]; row++)
        real.clEnqueueCopyBuffer(queue, source, target, first + row * pitch, second + row * pitch,
                                 region[0], wait_count, waits, NULL);
    return real.clEnqueueMarkerWithWaitList(queue, 0, NULL, event);
}

/* Events */

typedef void CL_CALLBACK Notify(cl_event, cl_int, void *);

/* The callbacks on pending user events, which this file calls in place of PoCL. */
typedef struct Callback {
    cl_event event;
    Notify *notify;
    void *data;
    struct Callback *next;
} Callback;

static Callback *pending;
static pthread_mutex_t pending_lock = PTHREAD_MUTEX_INITIALIZER;

static cl_int set_callback(cl_event event, cl_int status, Notify *notify, void *data)
{
    cl_command_type type = 0;
    real.clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL);
    pthread_mutex_lock(&pending_lock);
    bool is_kept = type == CL_COMMAND_USER && notify && status == CL_COMPLETE &&
                   status_of(event) > CL_COMPLETE;
    if (is_kept) {
        Callback *callback = malloc(sizeof *callback);
        *callback = (Callback){event, notify, data, pending};
        pending = callback;
    }
    pthread_mutex_unlock(&pending_lock);
    return is_kept ? CL_SUCCESS : next.clSetEventCallback(event, status, notify, data);
}

static Callback *take_callback(cl_event event)
{
    pthread_mutex_lock(&pending_lock);
    Callback **link = &pending;
    while (*link && (*link)->event != event)
        link = &(*link)->next;
    Callback *taken = *link;
    if (taken)
        *link = taken->next;
    pthread_mutex_unlock(&pending_lock);
    return taken;
}

static cl_int set_status(cl_event event, cl_int status)
{
    real.clRetainEvent(event);
    cl_int code = next.clSetUserEventStatus(event, status);
    if (late_fill.queue)
        real.clEnqueueFillBuffer(late_fill.queue, late_fill.buffer, late_fill.pattern,
                                 late_fill.pattern_size, late_fill.offset, late_fill.size, 0, NULL,
                                 NULL);
    late_fill.queue = NULL;
    for (Callback *callback; code == CL_SUCCESS && (callback = take_callback(event)) != NULL;) {
        if (status == CL_COMPLETE || !simulates("failed-event-calls-nobody"))
            callback->notify(event, simulates("callback-told-of-success") ? CL_COMPLETE : status,
                             callback->data);
        free(callback);
    }
    cl_uint references = 0;
    real.clGetEventInfo(event, CL_EVENT_REFERENCE_COUNT, sizeof references, &references, NULL);
    if (references == 1 && simulates("event-used-after-callback"))
        die_of(SIGABRT);
    real.clReleaseEvent(event);
    return code;
}

static cl_int profiling_info(cl_event event, cl_profiling_info query, size_t room, void *out,
                             size_t *size_out)
{
    cl_ulong time = 0;
    cl_int code = next.clGetEventProfilingInfo(event, query, sizeof time, &time, NULL);
    time = time / switch_number("profiling-divided-by", 1) * switch_number("profiling-times", 1);
    return code ? code : answer(&time, sizeof time, room, out, size_out);
}

/* Of OpenCL 1.0, and PoCL lacks it. It checks and answers, but PoCL's queue stays as it is. */
static cl_int set_queue_property(cl_command_queue queue, cl_command_queue_properties properties,
                                 cl_bool enable, cl_command_queue_properties *old)
{
    (void)enable;
    if (properties > (CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE))
        return CL_INVALID_VALUE;
    return real.clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof *old, old, NULL);
}

void patch_commands(cl_icd_dispatch *table)
{
    next = *table;
    table->clBuildProgram = build_program;
    table->clLinkProgram = link_program;
    table->clSetKernelArg = set_argument;
    table->clEnqueueNDRangeKernel = launch;
    table->clCreateBuffer = create_buffer;
    table->clCreateSubBuffer = create_sub_buffer;
    table->clEnqueueWriteBuffer = write_buffer;
    table->clEnqueueReadBuffer = read_buffer;
    table->clEnqueueMapBuffer = map_buffer;
    table->clEnqueueFillBuffer = fill_buffer;
    table->clEnqueueCopyBufferRect = copy_rectangle;
    table->clSetEventCallback = set_callback;
    table->clSetUserEventStatus = set_status;
    table->clGetEventProfilingInfo = profiling_info;
    if (device_version(NULL) == 10)
        table->clSetCommandQueueProperty = set_queue_property;
}
