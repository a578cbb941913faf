#include "device_features.h"

static Number timer_resolution(Test *t)
{
    require_version(t, 210);
    return answer_value(ask_platform(t, CL_PLATFORM_HOST_TIMER_RESOLUTION, TYPE_ULONG, 1), 0);
}

static Call timer_call(Test *t, const char *name, bool is_supported)
{
    if (is_supported)
        require_that(t, timer_resolution(t), "The platform has no host timer.");
    else
        require_lack(t, timer_resolution(t), "a host timer");
    Call request = kept_call(t, OPENCL(name, with_object("host_time", some_memory(t))));
    if (equal(name, "clGetDeviceAndHostTimer"))
        change_argument(t, &request, with_object("device_time", some_memory(t)));
    return request;
}

static Call valid_host_timer(Test *t)
{
    return timer_call(t, "clGetHostTimer", true);
}

static Call absent_host_timer(Test *t)
{
    return timer_call(t, "clGetHostTimer", false);
}

static const ErrorRow host_rows[] = {
    {"The place for the host's time is NULL", {NONE("host_time")}, {CL_INVALID_VALUE}},
    {"The platform has no host timer", .codes = {CL_INVALID_OPERATION}, .since = 300,
     .instead = absent_host_timer},
};

static Call valid_timers(Test *t)
{
    return timer_call(t, "clGetDeviceAndHostTimer", true);
}

static Call absent_timers(Test *t)
{
    return timer_call(t, "clGetDeviceAndHostTimer", false);
}

static const ErrorRow both_rows[] = {
    {"The place for the host's time is NULL", {NONE("host_time")}, {CL_INVALID_VALUE}},
    {"The place for the device's time is NULL", {NONE("device_time")}, {CL_INVALID_VALUE}},
    {"The platform has no host timer", .codes = {CL_INVALID_OPERATION}, .since = 300,
     .instead = absent_timers},
};

static const Case cases[] = {
    ERROR_CASE(clGetHostTimer, host_rows, valid_host_timer, NOTHING_LEFT_OUT),
    ERROR_CASE(clGetDeviceAndHostTimer, both_rows, valid_timers, NOTHING_LEFT_OUT),
};
