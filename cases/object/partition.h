/* Sub-devices, for the cases that need them. */
#pragma once

#include "objects.h"

enum { MOST_SUB_DEVICES = 1024, MOST_PROPERTIES = 6 };

#define answer_of(t, of, query, type, count) \
    query_of(t, "clGetDeviceInfo", "device", of, query, #query, type, count)
#define number_of(t, of, query, type) \
    answer_value(query_of(t, "clGetDeviceInfo", "device", of, query, #query, type, 1), 0)

static inline Number units_of(Test *t, const Object *of)
{
    return number_of(t, of, CL_DEVICE_MAX_COMPUTE_UNITS, TYPE_UINT);
}

static inline void require_partition(Test *t, const Object *parent, cl_uint kind)
{
    require_version(t, 120);
    Answer kinds = answer_of(t, parent, CL_DEVICE_PARTITION_PROPERTIES, TYPE_SIZE, MOST_PROPERTIES);
    Number is_listed = constant(0, "");
    for (size_t i = 0; i < MOST_PROPERTIES; i++)
        is_listed =
            combined(t, is_listed, "||", with_operand(t, answer_value(kinds, i), "==", kind));
    require_that(t, is_listed, "The device cannot be partitioned that way.");
    Number most = number_of(t, parent, CL_DEVICE_PARTITION_MAX_SUB_DEVICES, TYPE_UINT);
    require_that(t,
                 combined(t, with_operand(t, most, ">=", 2), "&&",
                          with_operand(t, units_of(t, parent), ">=", 2)),
                 "The device has too few compute units to share out.");
}

typedef struct {
    Object *first, *second;
    Number count;
    Buffer *properties;
} Partition;

static inline Partition partition(Test *t, const Object *parent, Buffer *properties)
{
    expect_of_next_call(t, (Expectation){.allowed = CODES(CL_SUCCESS, CL_DEVICE_PARTITION_FAILED)});
    Answer list = answer_to(t, OPENCL("clCreateSubDevices", with_object("device", parent),
                                      with_object("properties", properties),
                                      with_number("entries", MOST_SUB_DEVICES),
                                      with_room(TYPE_SIZE, MOST_SUB_DEVICES)));
    require(t, list.contents, "The device could not be partitioned further.");
    expect_number(t, answer_size(list), IS_AT_LEAST, constant(1, ""));
    Partition made = {adopt(t, list.object, 0, OBJECT_DEVICE), NULL, answer_size(list), properties};
    for (size_t i = MIN_OF(list.size, MOST_SUB_DEVICES) - 1; i > 0; i--)
        made.second = adopt(t, list.object, i, OBJECT_DEVICE);
    return made;
}

static inline Number half_of(Test *t, const Object *parent)
{
    return called(with_operand(t, units_of(t, parent), "/", 2), "half of the parent's");
}

static inline Partition halves(Test *t, const Object *parent)
{
    require_partition(t, parent, CL_DEVICE_PARTITION_EQUALLY);
    Number half = half_of(t, parent);
    Partition made =
        partition(t, parent,
                  HOST_LIST(t, named_constant(CL_DEVICE_PARTITION_EQUALLY), half, constant(0, "")));
    expect_number(t, made.count, IS_EQUAL_TO,
                  called(combined(t, units_of(t, parent), "/", half), "as many as fit"));
    return made;
}
