/* Queries of the platform, the device, contexts and queues. */
#include "../info/subjects.h"

static const ErrorRow platform_rows[] = {ANY_QUERY_ROWS(CL_DEVICE_NAME)};
static const ErrorRow device_rows[] = {ANY_QUERY_ROWS(CL_PLATFORM_NAME)};
static const ErrorRow context_rows[] = {ANY_QUERY_ROWS(CL_QUEUE_CONTEXT)};

static const ErrorRow queue_rows[] = {
    ANY_QUERY_ROWS(CL_CONTEXT_DEVICES),
    {"The size of a queue on the host is asked for",
     {ASKING(CL_QUEUE_SIZE)},
     {CL_INVALID_COMMAND_QUEUE},
     .since = 300},
};

static const Case cases[] = {
    ERROR_CASE(clGetPlatformInfo, platform_rows, about_the_platform, NOTHING_LEFT_OUT),
    ERROR_CASE(clGetDeviceInfo, device_rows, about_the_device, NOTHING_LEFT_OUT),
    ERROR_CASE(clGetContextInfo, context_rows, about_the_context, NOTHING_LEFT_OUT),
    ERROR_CASE(clGetCommandQueueInfo, queue_rows, about_the_queue, NOTHING_LEFT_OUT),
};
