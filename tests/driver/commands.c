/* Transfers, events and the other commands beside launches. Where PoCL has one of these faults
 * itself, it is corrected here, so that only a switch brings it about. */
#include <dlfcn.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "simulation.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* The entries as the other files left them. */
static cl_icd_dispatch next;

/* Programs and kernels */

/* A rewrite with no switch is a correction: PoCL prints only one register of a vector. */
static const struct {
    const char *name, *find, *replacement;
} rewrites[] = {
    {"upper-lanes-lost", "convert_ulong16(lanes)", "convert_ulong16((uint16)(lanes.lo, (uint8)0))"},
    {"struct-half-copied", "= mixed.wide", "= (int)mixed.wide"},
    {"structs-packed", "struct { int id;", "struct __attribute__((packed)) { int id;"},
    {"vload3-reads-four", "int3 last =", "((volatile global int *)integers)[count]; int3 last ="},
    {"constant-addresses-wrap", "* step]", "* step & 4095]"},
    {"undefined-function-builds", "tripled(int number);", "tripled(int number) { return 0; }"},
    {NULL, "%v16hlu\\n\", lanes", "%v16hhu\\n\", convert_uchar16(lanes)"},
    {NULL, "%v8lu\\n\", convert_ulong8", "%v8hhu\\n\", convert_uchar8"},
    {NULL, "%v16lu\\n\", convert_ulong16", "%v16hhu\\n\", convert_uchar16"},
    {NULL, "%.1v8hlf\\n\", convert_float8(lanes.lo)",
     "%.1v4hlf,%.1v4hlf\\n\", convert_float4(lanes.s0123), convert_float4(lanes.s4567)"},
};

static cl_program create_program(cl_context context, cl_uint count, const char **strings,
                                 const size_t *lengths, cl_int *code)
{
    char *source = joined_source(count, strings, lengths);
    for (size_t i = 0; i < COUNT_OF(rewrites); i++) {
        char *at = strstr(source, rewrites[i].find), *changed;
        if (at && (!rewrites[i].name || simulates(rewrites[i].name)) &&
            asprintf(&changed, "%.*s%s%s", (int)(at - source), source, rewrites[i].replacement,
                     at + strlen(rewrites[i].find)) > 0) {
            free(source);
            source = changed;
        }
    }
    cl_program program =
        next.clCreateProgramWithSource(context, 1, (const char **)&source, NULL, code);
    free(source);
    return program;
}

static cl_int build_program(cl_program program, cl_uint count, const cl_device_id *devices,
                            const char *options, void (*notify)(cl_program, void *), void *data)
{
    char source[4096] = "", folder[4096], changed[4096];
    real.clGetProgramInfo(program, CL_PROGRAM_SOURCE, sizeof source, source, NULL);
    bool is_recursive = strstr(source, "fibonacci(n - 1)") != NULL;
    if (is_recursive && simulates("recursion-crashes"))
        die_of(SIGSEGV);
    if (is_recursive || (simulates("local-memory-summed") && strstr(source, "USES_LOCAL(third")))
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
    cl_program program = next.clLinkProgram(context, count, devices, options, input_count, inputs,
                                            notify, data, code);
    if (*code == CL_LINK_PROGRAM_FAILURE && simulates("failed-link-crashes"))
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

/* Buffers and images */

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                            cl_int *code)
{
    if (!host && simulates("allocation-limit-unchecked"))
        size = 1;
    if (simulates("embedded") && size > device_size(NULL, CL_DEVICE_MAX_MEM_ALLOC_SIZE, 0)) {
        *code = CL_INVALID_BUFFER_SIZE;
        return NULL;
    }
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
    cl_buffer_region region = *(const cl_buffer_region *)info;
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
    if (!wait_count || status_of(*waits) >= 0)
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

static cl_int fill_image(cl_command_queue queue, cl_mem image, const void *colour,
                         const size_t *origin, const size_t *region, cl_uint wait_count,
                         const cl_event *waits, cl_event *event)
{
    cl_image_format format;
    real.clGetImageInfo(image, CL_IMAGE_FORMAT, sizeof format, &format, NULL);
    float top = format.image_channel_data_type == CL_UNORM_INT16 ? 65535 : 255, levels[4];
    bool swaps = format.image_channel_order == CL_BGRA && simulates("fill-ignores-channel-order");
    for (int i = 0; i < 4; i++) {
        float wanted = ((const float *)colour)[swaps && i < 3 ? 2 - i : i];
        int level = (int)(wanted * top + (simulates("fill-truncates") ? 0 : 0.5f));
        levels[i] = ((float)level + 0.25f) / top; /* the same level, cut off or rounded */
    }
    return next.clEnqueueFillImage(queue, image, levels, origin, region, wait_count, waits, event);
}

/* For one slice within one buffer, row by row. */
static cl_int copy_rectangle(cl_command_queue queue, cl_mem source, cl_mem target,
                             const size_t *from, const size_t *to, const size_t *region,
                             size_t pitch, size_t slice_pitch, size_t target_pitch,
                             size_t target_slice_pitch, cl_uint wait_count, const cl_event *waits,
                             cl_event *event)
{
    (void)slice_pitch, (void)target_pitch, (void)target_slice_pitch;
    size_t first = from[1] * pitch + from[0], second = to[1] * pitch + to[0];
    bool overlaps = simulates("overlap-test-too-eager") && from[0] + region[0] > pitch;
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

/* The one callback on a pending user event, which this file calls in place of PoCL. */
static struct {
    cl_event event;
    Notify *notify;
    void *data;
} pending;

static cl_int set_callback(cl_event event, cl_int status, Notify *notify, void *data)
{
    cl_command_type type = 0;
    real.clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL);
    if (type != CL_COMMAND_USER)
        return next.clSetEventCallback(event, status, notify, data);
    pending.event = event;
    pending.notify = notify;
    pending.data = data;
    return CL_SUCCESS;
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
    if (event == pending.event) {
        pending.event = NULL;
        if (status == CL_COMPLETE || !simulates("failed-event-calls-nobody"))
            pending.notify(event, simulates("callback-told-of-success") ? CL_COMPLETE : status,
                           pending.data);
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

void patch_commands(cl_icd_dispatch *table)
{
    next = *table;
    table->clCreateProgramWithSource = create_program;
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
    table->clEnqueueFillImage = fill_image;
    table->clEnqueueCopyBufferRect = copy_rectangle;
    table->clSetEventCallback = set_callback;
    table->clSetUserEventStatus = set_status;
    table->clGetEventProfilingInfo = profiling_info;
}
