/* What a device has or lacks, for the tables whose rows depend on that. */
#pragma once

#include "harness/errors.h"

static inline void require_lack(Test *t, Number feature, const char *name)
{
    require_that(t, with_operand(t, feature, "==", 0), "The device has %s.", name);
}

static inline Number compute_units(Test *t)
{
    return device_number(t, CL_DEVICE_MAX_COMPUTE_UNITS, TYPE_UINT);
}

static inline Number has_partition_scheme(Test *t, uint64_t scheme)
{
    enum { MOST_SCHEMES = 6 };
    require_version(t, 120);
    Answer schemes = ask_device(t, CL_DEVICE_PARTITION_PROPERTIES, TYPE_SIZE, 64);
    Number is_listed = with_operand(t, answer_value(schemes, 0), "==", scheme);
    for (size_t i = 1; i < MOST_SCHEMES; i++)
        is_listed =
            combined(t, is_listed, "||", with_operand(t, answer_value(schemes, i), "==", scheme));
    return called(is_listed, "the device lists the scheme");
}

static inline void require_partition_scheme(Test *t, uint64_t scheme)
{
    require_that(t, has_partition_scheme(t, scheme), "The device cannot be partitioned that way.");
    Number most = device_number(t, CL_DEVICE_PARTITION_MAX_SUB_DEVICES, TYPE_UINT);
    require_that(t, with_operand(t, most, ">=", 2), "The device cannot be split in two.");
}

/* A context of one sub-device, to which the whole device therefore does not belong. */
static inline Object *context_without_the_device(Test *t)
{
    require_partition_scheme(t, CL_DEVICE_PARTITION_BY_COUNTS);
    Object *list =
        call(t, OPENCL("clCreateSubDevices",
                       with_wide_properties("properties", CL_DEVICE_PARTITION_BY_COUNTS, 1, 0, 0),
                       with_number("entries", 1), with_room(TYPE_SIZE, 1)));
    Object *part = adopt(t, list, 0, OBJECT_DEVICE);
    return call(t, OPENCL("clCreateContext", with_list("devices", part)));
}

static inline Number most_device_queues(Test *t)
{
    require_version(t, 200);
    return device_number(t, CL_DEVICE_MAX_ON_DEVICE_QUEUES, TYPE_UINT);
}

static inline Object *default_device_queue(Test *t)
{
    require_that(t, most_device_queues(t), "The device has no queues of its own.");
    return call(t, OPENCL("clCreateCommandQueueWithProperties",
                          with_properties("properties", CL_QUEUE_PROPERTIES,
                                          CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE |
                                              CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT,
                                          0)));
}

/* For a parameter that only has to be other than NULL. */
static inline Object *some_memory(Test *t)
{
    return host_copy(t, fill(TYPE_ULONG, 2, 0));
}

/* For the lists that a call fills with objects. The room was zeroed. */
static inline void adopt_all(Test *t, const Object *list, ObjectKind kind)
{
    for (size_t i = 0; i < list->bytes / sizeof(size_t); i++)
        if (load_element(TYPE_SIZE, list->contents, i))
            adopt(t, list, i, kind);
}

/* A loader finds the driver by the first device, so that one stays. */
static inline void add_null_device(Test *t, Call *request)
{
    change_argument(t, request, with_list("devices", the_device(t), NULL));
}

/* clang-format off */
#define USER_DATA_ROW \
    {"There is user data, and no callback", {OBJECT("user_data", some_memory)}, {CL_INVALID_VALUE}}

/* What every call with a list of devices has. */
#define DEVICE_LIST_ROWS \
    {"The list of devices is NULL, and its length is not 0", \
     {NONE("devices"), NUMBER("devices_length", 1)}, {CL_INVALID_VALUE}}, \
    {"There is a list of devices, and its length is 0", {NUMBER("devices_length", 0)}, \
     {CL_INVALID_VALUE}}
/* clang-format on */
