#include "device_features.h"

/* Vendors take their bits from the top. */
enum { NO_QUEUE_PROPERTY = 1 << 12 };

#define DEVICE_QUEUE (CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_ON_DEVICE)

static void require_only_in_order(Test *t, Call *request)
{
    (void)request;
    Number properties = device_number(t, CL_DEVICE_QUEUE_PROPERTIES, TYPE_ULONG);
    require_lack(t, with_operand(t, properties, "&", CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE),
                 "out-of-order queues");
}

static Call valid_queue(Test *t)
{
    return kept_call(t, (Call){"clCreateCommandQueue"});
}

/* clang-format off */
#define QUEUE_DEVICE_ROWS \
    {"The device is NULL", {NONE("device")}, {CL_INVALID_DEVICE}}, \
    {"The device is not in the context", {OBJECT("context", context_without_the_device)}, \
     {CL_INVALID_DEVICE}}
/* clang-format on */

static const ErrorRow queue_rows[] = {
    QUEUE_DEVICE_ROWS,
    {"A bit of the properties is undefined",
     {NUMBER("properties", NO_QUEUE_PROPERTY)},
     {CL_INVALID_VALUE}},
    {"The properties ask for a queue on the device",
     {NUMBER("properties", CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_ON_DEVICE)},
     {CL_INVALID_VALUE, CL_INVALID_QUEUE_PROPERTIES},
     .since = 200},
    {"The device has no out-of-order queues",
     {NUMBER("properties", CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)},
     {CL_INVALID_QUEUE_PROPERTIES},
     .prepare = require_only_in_order},
};

static Call valid_queue_with_properties(Test *t)
{
    return kept_call(t, OPENCL("clCreateCommandQueueWithProperties",
                               with_properties("properties", CL_QUEUE_PROPERTIES, 0, 0)));
}

static void require_no_device_queues(Test *t, Call *request)
{
    (void)request;
    require_lack(t, most_device_queues(t), "queues of its own");
}

static Object *size_above_the_limit(Test *t)
{
    require_that(t, most_device_queues(t), "The device has no queues of its own.");
    require(t, sizeof(size_t) == sizeof(cl_queue_properties), "It needs a 64-bit host.");
    Number most = device_number(t, CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE, TYPE_UINT);
    require_that(t, with_operand(t, most, "<", UINT32_MAX), "No size is above the limit.");
    return HOST_LIST(t, named_constant(CL_QUEUE_PROPERTIES), named_constant(DEVICE_QUEUE),
                     named_constant(CL_QUEUE_SIZE), with_operand(t, most, "+", 1), constant(0, ""));
}

/* What is invalid for a queue on the device is also unsupported where there are none. */
static const ErrorRow property_rows[] = {
    QUEUE_DEVICE_ROWS,
    {"A property is unknown",
     {PROPERTIES("properties", CL_DEVICE_TYPE, 1)},
     {CL_INVALID_VALUE},
     .tolerated = {CL_INVALID_PROPERTY}},
    {"A bit of the properties is undefined",
     {PROPERTIES("properties", CL_QUEUE_PROPERTIES, NO_QUEUE_PROPERTY)},
     {CL_INVALID_VALUE}},
    {"A queue on the device is in order",
     {PROPERTIES("properties", CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE)},
     {CL_INVALID_VALUE, CL_INVALID_QUEUE_PROPERTIES}},
    {"The default queue is not on the device",
     {PROPERTIES("properties", CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE_DEFAULT)},
     {CL_INVALID_VALUE, CL_INVALID_QUEUE_PROPERTIES}},
    {"A queue on the host has a size",
     {PROPERTIES("properties", CL_QUEUE_SIZE, 16384)},
     {CL_INVALID_VALUE, CL_INVALID_QUEUE_PROPERTIES}},
    {"The size is above the device's limit",
     {OBJECT("properties", size_above_the_limit)},
     {CL_INVALID_VALUE, CL_INVALID_QUEUE_PROPERTIES}},
    {"The device has no out-of-order queues",
     {PROPERTIES("properties", CL_QUEUE_PROPERTIES, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)},
     {CL_INVALID_QUEUE_PROPERTIES},
     .prepare = require_only_in_order},
    {"The device has no queues of its own",
     {PROPERTIES("properties", CL_QUEUE_PROPERTIES, DEVICE_QUEUE)},
     {CL_INVALID_QUEUE_PROPERTIES},
     .tolerated = {CL_INVALID_VALUE},
     .since = 300,
     .prepare = require_no_device_queues},
};

static Number has_replaceable_default(Test *t)
{
    Number capabilities = device_number(t, CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, TYPE_ULONG);
    return with_operand(t, capabilities, "&", CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT);
}

static Call valid_default(Test *t)
{
    require_version(t, 210);
    if (device(t)->limits.version >= 300)
        require_that(t, has_replaceable_default(t), "The device has no default queue to replace.");
    return kept_call(t, OPENCL("clSetDefaultDeviceCommandQueue",
                               with_object("object", default_device_queue(t))));
}

static Call fixed_default(Test *t)
{
    require_lack(t, has_replaceable_default(t), "a replaceable default queue");
    return kept_call(t,
                     OPENCL("clSetDefaultDeviceCommandQueue", with_object("object", the_queue(t))));
}

static const ErrorRow default_rows[] = {
    {"The device is NULL", {NONE("device")}, {CL_INVALID_DEVICE, CL_INVALID_COMMAND_QUEUE}},
    {"The device is not in the context",
     {OBJECT("context", context_without_the_device)},
     {CL_INVALID_DEVICE, CL_INVALID_COMMAND_QUEUE},
     .tolerated = {CL_INVALID_CONTEXT}},
    {"The queue is NULL", {NONE("object")}, {CL_INVALID_COMMAND_QUEUE}},
    /* The text asks only for "a valid command-queue for device". */
    {"The queue is on the host",
     {OBJECT("object", the_queue)},
     {CL_INVALID_COMMAND_QUEUE},
     .is_loose = true},
    {"The device has no replaceable default queue",
     .codes = {CL_INVALID_OPERATION, CL_INVALID_COMMAND_QUEUE}, .since = 300,
     .instead = fixed_default},
};

static Call valid_change(Test *t)
{
    Number version = answer_version(ask_device(t, CL_DEVICE_VERSION, TYPE_CHAR, 1024));
    require_that(t, with_operand(t, version, "==", 100), "Only OpenCL 1.0 must have this call.");
    return kept_call(t, OPENCL("clSetCommandQueueProperty",
                               with_object("object", call(t, valid_queue(t))),
                               with_constant("properties", CL_QUEUE_PROFILING_ENABLE),
                               with_flag("enable", true)));
}

static const ErrorRow change_rows[] = {
    {"A bit of the properties is undefined",
     {NUMBER("properties", NO_QUEUE_PROPERTY)},
     {CL_INVALID_VALUE}},
    {"The device has no out-of-order queues",
     {NUMBER("properties", CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)},
     {CL_INVALID_QUEUE_PROPERTIES},
     .prepare = require_only_in_order},
};

static const LeftOut change_left_out[] = {
    {"No device can change a queue's properties",
     "No query says so, and the documents from 1.1 to 2.2 do not have the call."},
};

static const Case cases[] = {
    ERROR_CASE(clCreateCommandQueue, queue_rows, valid_queue, NOTHING_LEFT_OUT),
    ERROR_CASE(clCreateCommandQueueWithProperties, property_rows, valid_queue_with_properties,
               NOTHING_LEFT_OUT),
    ERROR_CASE(clSetDefaultDeviceCommandQueue, default_rows, valid_default, NOTHING_LEFT_OUT),
    ERROR_CASE(clSetCommandQueueProperty, change_rows, valid_change, LEAVING_OUT(change_left_out)),
};
