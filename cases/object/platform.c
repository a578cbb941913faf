#include "objects.h"

enum { PAUSE_MILLISECONDS = 20, MILLISECOND = 1000000 };

/* Each is of one run only, so a message tells no more than how they compare. */
typedef struct {
    Number device, host;
} Times;

static Buffer *room_for_time(Test *t)
{
    return host_copy(t, fill(TYPE_ULONG, 1, 0));
}

static Number time_in(const Buffer *memory)
{
    Number time = answer_value(host_answer(memory, "a time"), 0);
    time.depends_on_time = true;
    return time;
}

static Number host_time(Test *t)
{
    Buffer *host = room_for_time(t);
    call(t, OPENCL("clGetHostTimer", with_object("host_time", host)));
    return time_in(host);
}

static Times both_times(Test *t)
{
    Buffer *on_device = room_for_time(t), *host = room_for_time(t);
    call(t, OPENCL("clGetDeviceAndHostTimer", with_object("device_time", on_device),
                   with_object("host_time", host)));
    return (Times){time_in(on_device), time_in(host)};
}

/* Returns how far two readings of one moment may differ. */
static Number require_timers(Test *t)
{
    require_version(t, 210);
    Number host =
        answer_value(ask_platform(t, CL_PLATFORM_HOST_TIMER_RESOLUTION, TYPE_ULONG, 1), 0);
    require_that(t, host, "The platform has no host timer.");
    Number both =
        combined(t, host, "+", device_number(t, CL_DEVICE_PROFILING_TIMER_RESOLUTION, TYPE_SIZE));
    return with_operand(t, both, "+", (uint64_t)PAUSE_MILLISECONDS / 2 * MILLISECOND);
}

static void expect_no_later(Test *t, Number first, Number second, Number margin, const char *what)
{
    expect_that(t, called(combined(t, first, "<=", combined(t, second, "+", margin)), "%s", what));
}

static void one_host_timebase(Test *t, const void *unused)
{
    (void)unused;
    Number margin = require_timers(t);
    Number before = host_time(t), between = both_times(t).host, after = host_time(t);
    expect_no_later(t, before, between, margin,
                    "clGetDeviceAndHostTimer's host time follows an earlier clGetHostTimer");
    expect_no_later(t, between, after, margin,
                    "clGetHostTimer follows an earlier clGetDeviceAndHostTimer's host time");
}

static void both_count_nanoseconds(Test *t, const void *unused)
{
    (void)unused;
    Number margin = require_timers(t), start = host_time(t);
    Times before = both_times(t);
    pause_for(t, PAUSE_MILLISECONDS);
    Times after = both_times(t);
    Number whole = combined(t, host_time(t), "-", start);
    Number on_device = combined(t, after.device, "-", before.device);
    Number pause = constant((uint64_t)PAUSE_MILLISECONDS * MILLISECOND, "");
    expect_no_later(t, pause, whole, margin, "the host's timer counts a pause in full");
    expect_no_later(t, pause, on_device, margin, "the device's timer counts a pause in full");
    expect_no_later(t, on_device, with_operand(t, whole, "*", 2), margin,
                    "the device's timer keeps pace with the host's");
}

static void timebase_of_profiling(Test *t, const void *unused)
{
    (void)unused;
    Number margin = require_timers(t);
    Buffer *target = sums_in(t, the_context(t));
    switch_to_new_queue(t, CL_QUEUE_PROFILING_ENABLE);
    Number before = both_times(t).device;
    Event *write = start_write(t, target, UINTS(1), NULL);
    await(t, write);
    Number after = both_times(t).device;
    Number end = answer_value(
        ask(t, write, CL_PROFILING_COMMAND_END, "CL_PROFILING_COMMAND_END", TYPE_ULONG, 1), 0);
    expect_no_later(t, before, end, margin, "a command ends after the device's time before it");
    expect_no_later(t, end, after, margin, "a command ends before the device's time after it");
}

static void timers(Test *t)
{
    run_part(t, "Both calls give one host time", one_host_timebase, NULL);
    run_part(t, "Both timers count nanoseconds", both_count_nanoseconds, NULL);
    run_part(t, "The device's time is that of profiling", timebase_of_profiling, NULL);
}

typedef struct {
    const char *extension, *functions[6];
} Extension;

static const Extension extensions[] = {
    {"cl_khr_il_program", {"clCreateProgramWithILKHR"}},
    {"cl_khr_create_command_queue", {"clCreateCommandQueueWithPropertiesKHR"}},
    {"cl_khr_subgroups", {"clGetKernelSubGroupInfoKHR"}},
    {"cl_khr_suggested_local_work_size", {"clGetKernelSuggestedLocalWorkSizeKHR"}},
    {"cl_khr_terminate_context", {"clTerminateContextKHR"}},
    {"cl_khr_command_buffer",
     {"clCreateCommandBufferKHR", "clFinalizeCommandBufferKHR", "clEnqueueCommandBufferKHR",
      "clCommandNDRangeKernelKHR", "clReleaseCommandBufferKHR"}},
    {"cl_khr_semaphore",
     {"clCreateSemaphoreWithPropertiesKHR", "clEnqueueWaitSemaphoresKHR",
      "clEnqueueSignalSemaphoresKHR", "clReleaseSemaphoreKHR"}},
    {"cl_ext_device_fission", {"clCreateSubDevicesEXT", "clRetainDeviceEXT", "clReleaseDeviceEXT"}},
    {"cl_ext_migrate_memobject", {"clEnqueueMigrateMemObjectEXT"}},
    {"cl_intel_unified_shared_memory",
     {"clHostMemAllocINTEL", "clDeviceMemAllocINTEL", "clSharedMemAllocINTEL", "clMemFreeINTEL",
      "clEnqueueMemcpyINTEL"}},
};

static Number has_address(Test *t, const char *function, const char *name)
{
    Object *found = call(t, OPENCL(function, with_text("name", name)));
    return called(with_operand(t, address_of(found), "!=", 0), "%s has an address", name);
}

static void of_listed_extension(Test *t, const void *argument)
{
    const Extension *row = argument;
    require_extension(t, row->extension);
    for (const char *const *name = row->functions; *name; name++)
        expect_that(t, has_address(t, "clGetExtensionFunctionAddressForPlatform", *name));
}

static void of_unknown_name(Test *t, const void *function)
{
    Number is_found = has_address(t, function, "clNeverHeardOfKHR");
    judge_by(t, RULE_OB_FUNCTION_ADDRESS, LOOSELY);
    expect_equal(t, is_found, 0);
}

static void addresses(Test *t)
{
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        run_part(t, extensions[i].extension, of_listed_extension, &extensions[i]);
    run_part(t, "An unknown name", of_unknown_name, "clGetExtensionFunctionAddressForPlatform");
    run_part(t, "An unknown name, by the old call", of_unknown_name,
             "clGetExtensionFunctionAddress");
}

static const Case cases[] = {
    {"object/host-and-device-timers",
     .asks = "Do the host's and the device's timers agree with each other and with profiling?",
     .story = "Tracing tools draw commands and host calls on one time line by these two calls.",
     .source = "The specification", .rule = RULE_OB_TIMERS, .run = timers},
    {"object/extension-function-addresses",
     .asks = "Does the platform hand out the functions of the extensions that its device lists?",
     .story =
         "A program that has found the extension's name calls the address without a look at it.",
     .source = "The specification", .rule = RULE_OB_FUNCTION_ADDRESS, .run = addresses},
};
