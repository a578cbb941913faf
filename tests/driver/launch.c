/* Launches: which are refused, and what becomes of the rest. */
#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

#include "simulation.h"

typedef struct {
    cl_kernel kernel;
    cl_uint dims;
    size_t offset[3], global[3], local[3], required[3];
    bool has_offset, has_local;
} Launch;

static cl_event aborted_event;
static cl_int abort_status;
static bool has_accepted_invalid_launch;

static size_t volume(const size_t *sides)
{
    return sides[0] * sides[1] * sides[2];
}

static size_t enforced_limit(cl_kernel kernel)
{
    return simulates("kernel-limit-unchecked")
               ? device_size(device_of(kernel), CL_DEVICE_MAX_WORK_GROUP_SIZE, 0)
               : kernel_limit(kernel);
}

/* Written from the specification, apart from the runner's rule model. */
static cl_int lawful_code(const Launch *launch)
{
    cl_device_id device = device_of(launch->kernel);
    int version = device_version(device);
    size_t largest = switch_number("address-bits", 64) == 32 ? UINT32_MAX : SIZE_MAX;
    cl_int codes[16];
    int count = 0;
    for (cl_uint d = 0; d < launch->dims; d++) {
        size_t global = launch->global[d], local = launch->local[d];
        if (global > largest || (!global && version < 21))
            codes[count++] = CL_INVALID_GLOBAL_WORK_SIZE;
        if (global > largest || launch->offset[d] > largest - global ||
            (launch->has_offset && version == 10))
            codes[count++] = CL_INVALID_GLOBAL_OFFSET;
        if (launch->has_local && (!local || global % local))
            codes[count++] = CL_INVALID_WORK_GROUP_SIZE;
        if (launch->has_local && local > device_size(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, (int)d))
            codes[count++] = CL_INVALID_WORK_ITEM_SIZE;
    }
    bool differs =
        !launch->has_local || memcmp(launch->local, launch->required, sizeof launch->local) != 0;
    if ((launch->has_local && volume(launch->local) > enforced_limit(launch->kernel)) ||
        (launch->required[0] && differs))
        codes[count++] = CL_INVALID_WORK_GROUP_SIZE;
    if (kernel_local_bytes(launch->kernel) > switch_number("local-bytes", 32768) &&
        !simulates("local-memory-unchecked"))
        codes[count++] = CL_OUT_OF_RESOURCES;
    return count ? codes[simulates("prefers-the-other-code") ? count - 1 : 0] : CL_SUCCESS;
}

static cl_int unlawful_refusal(const Launch *launch)
{
    size_t items = launch->has_local ? volume(launch->local) : 1;
    size_t multiple = 1;
    real.clGetKernelWorkGroupInfo(launch->kernel, device_of(launch->kernel),
                                  CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, sizeof multiple,
                                  &multiple, NULL);
    if (items > switch_number("refuses-groups-above", SIZE_MAX) ||
        (simulates("powers-of-two-only") && items & (items - 1)) ||
        (simulates("preferred-multiples-only") && items % multiple))
        return CL_INVALID_WORK_GROUP_SIZE;
    if (launch->global[0] > switch_number("refuses-ranges-above", SIZE_MAX))
        return CL_INVALID_GLOBAL_WORK_SIZE;
    return CL_SUCCESS;
}

/* Chooses the largest group within the simulated limits, where PoCL would use its own. */
static void choose_local_size(Launch *launch)
{
    size_t side = simulates("groups-of-one") ? 1 : kernel_limit(launch->kernel);
    while (launch->global[0] % side)
        side--;
    launch->local[0] = side;
}

static void spoil(Launch *launch)
{
    if (simulates("offset-ignored"))
        memset(launch->offset, 0, sizeof launch->offset);
    for (int d = 0; d < 3 && simulates("offset-is-32-bits"); d++)
        launch->offset[d] &= UINT32_MAX;
    if (launch->global[0] && (simulates("last-group-dropped") || is_unlucky(launch->kernel)))
        launch->global[0] -= launch->local[0];
    if (simulates("group-size-ignored") && !launch->required[0])
        launch->local[0] = launch->local[1] = launch->local[2] = 1;
}

static bool is_aborted(cl_kernel kernel)
{
    bool is_reported_shape =
        kernel_source_has(kernel, "nested_loops") && !kernel_options_have(kernel, "-D");
    abort_status = -(cl_int)switch_number("every-launch-aborts", 36);
    return simulates("every-launch-aborts") ||
           (simulates("queue-dies-on-nested-loops") && is_reported_shape);
}

/* The launch is accepted, and ends when the system resets the GPU. */
static cl_int meet_the_watchdog(cl_command_queue queue, cl_event *event)
{
    record_process("records-resets", getpid());
    if (simulates("watchdog-calls-abort"))
        die_of(SIGABRT);
    cl_int code = real.clEnqueueMarkerWithWaitList(queue, 0, NULL, event);
    aborted_event = *event;
    abort_status = CL_OUT_OF_RESOURCES;
    return code;
}

static cl_int enqueue(cl_command_queue queue, cl_kernel kernel, cl_uint dims, const size_t *offset,
                      const size_t *global, const size_t *local, cl_uint wait_count,
                      const cl_event *waits, cl_event *event)
{
    if (dims < 1 || dims > 3)
        return CL_INVALID_WORK_DIMENSION;
    Launch launch = {kernel, dims, {0}, {1, 1, 1}, {1, 1, 1}, {0}, offset != NULL, local != NULL};
    for (cl_uint d = 0; d < dims; d++) {
        launch.offset[d] = offset ? offset[d] : 0;
        launch.global[d] = global ? global[d] : 0;
        launch.local[d] = local ? local[d] : 1;
    }
    real.clGetKernelWorkGroupInfo(kernel, device_of(kernel), CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                                  sizeof launch.required, launch.required, NULL);
    misbehave_at("launch");

    cl_int code = lawful_code(&launch);
    if (code && simulates("crash-on-invalid-launch"))
        die_of(SIGFPE);
    has_accepted_invalid_launch = code && simulates("invalid-launch-accepted");
    if (has_accepted_invalid_launch)
        return real.clEnqueueMarkerWithWaitList(queue, 0, NULL, event);
    if (code)
        return -(cl_int)switch_number("refuses-with", (size_t)-code);
    for (cl_uint d = 0; d < dims; d++)
        if (launch.local[d] > switch_number("crashes-on-sides-above", SIZE_MAX))
            die_of(SIGSEGV);
    if ((code = unlawful_refusal(&launch)) != CL_SUCCESS)
        return code;
    if (volume(launch.global) > switch_number("watchdog-above", SIZE_MAX))
        return meet_the_watchdog(queue, event);
    /* Unless a test is about them, huge ranges get a legal refusal, which is quick. */
    bool runs_huge_ranges =
        simulates("runs-huge-ranges") && !kernel_options_have(kernel, "-cl-opt-disable");
    if (simulates("out-of-resources") || (volume(launch.global) > 1 << 20 && !runs_huge_ranges))
        return CL_OUT_OF_RESOURCES;

    if (!local)
        choose_local_size(&launch);
    spoil(&launch);
    if (!volume(launch.global))
        return real.clEnqueueMarkerWithWaitList(queue, wait_count, waits, event);
    if (simulates("work-repeated"))
        real.clEnqueueNDRangeKernel(queue, kernel, dims, launch.offset, launch.global, launch.local,
                                    0, NULL, NULL);
    code = real.clEnqueueNDRangeKernel(queue, kernel, dims, launch.offset, launch.global,
                                       launch.local, wait_count, waits, event);
    if (code == CL_INVALID_KERNEL_ARGS && simulates("invalid-launch-accepted"))
        return real.clEnqueueMarkerWithWaitList(queue, 0, NULL, event);
    if (code == CL_SUCCESS && event && is_aborted(kernel))
        aborted_event = *event;
    return code;
}

static cl_int wait_for_events(cl_uint count, const cl_event *events)
{
    cl_int code = real.clWaitForEvents(count, events);
    usleep(1000 * (useconds_t)switch_number("waits-milliseconds-longer", 0));
    return events[0] == aborted_event ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : code;
}

static cl_int event_info(cl_event event, cl_event_info query, size_t room, void *out,
                         size_t *size_out)
{
    if (event == aborted_event && query == CL_EVENT_COMMAND_EXECUTION_STATUS)
        return answer(&abort_status, sizeof abort_status, room, out, size_out);
    return real.clGetEventInfo(event, query, room, out, size_out);
}

static cl_int finish(cl_command_queue queue)
{
    if (has_accepted_invalid_launch && simulates("invalid-launch-crashes-later"))
        die_of(SIGSEGV);
    return real.clFinish(queue);
}

void patch_launches(cl_icd_dispatch *table)
{
    table->clEnqueueNDRangeKernel = enqueue;
    table->clWaitForEvents = wait_for_events;
    table->clGetEventInfo = event_info;
    table->clFinish = finish;
}
