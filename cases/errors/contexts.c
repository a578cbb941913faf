#include "device_features.h"

enum { MOST_LISTED = 64, NO_DEVICE_TYPE = 1 << 20 };

/* On most systems the loader answers this one, whatever the driver. */
static Call valid_platforms(Test *t)
{
    return kept_call(
        t, OPENCL("clGetPlatformIDs", with_number("entries", 1), with_room(TYPE_SIZE, 1)));
}

static const ErrorRow platform_rows[] = {
    {"There is a list, and its length is 0", {NUMBER("entries", 0)}, {CL_INVALID_VALUE}},
    {"Neither the list nor the count is asked for",
     {NONE("list"), NONE("count_returned"), NUMBER("entries", 0)},
     {CL_INVALID_VALUE}},
};

static const LeftOut platforms_left_out[] = {
    {"There is no platform", "The device under test has one."},
};

static Call valid_devices(Test *t)
{
    return kept_call(t, OPENCL("clGetDeviceIDs", with_constant("device_type", CL_DEVICE_TYPE_ALL),
                               with_number("entries", MOST_LISTED),
                               with_room(TYPE_SIZE, MOST_LISTED)));
}

static void ask_for_absent_type(Test *t, Call *request)
{
    Answer all = answer_to(t, valid_devices(t));
    for (size_t i = 0; i < MIN_OF(all.size, MOST_LISTED); i++) {
        Object *listed = borrow(t, all.object, i, OBJECT_DEVICE);
        Answer type = answer_to(t, OPENCL("clGetDeviceInfo", with_object("device", listed),
                                          with_query(CL_DEVICE_TYPE), with_room(TYPE_ULONG, 1)));
        require_lack(t, with_operand(t, answer_value(type, 0), "&", CL_DEVICE_TYPE_ACCELERATOR),
                     "an accelerator on its platform");
    }
    change_argument(t, request, with_constant("device_type", CL_DEVICE_TYPE_ACCELERATOR));
}

/* clang-format off */
/* No device is of an invalid type, so both conditions are met. */
#define DEVICE_TYPE_ROWS \
    {"The device type is 0", {NUMBER("device_type", 0)}, \
     {CL_INVALID_DEVICE_TYPE, CL_DEVICE_NOT_FOUND}}, \
    {"The device type is an undefined bit", {NUMBER("device_type", NO_DEVICE_TYPE)}, \
     {CL_INVALID_DEVICE_TYPE, CL_DEVICE_NOT_FOUND}}
/* clang-format on */

static const ErrorRow device_rows[] = {
    DEVICE_TYPE_ROWS,
    {"No device is of that type", .codes = {CL_DEVICE_NOT_FOUND}, .prepare = ask_for_absent_type},
    {"There is a list, and its length is 0", {NUMBER("entries", 0)}, {CL_INVALID_VALUE}},
    {"Neither the list nor the count is asked for",
     {NONE("list"), NONE("count_returned"), NUMBER("entries", 0)},
     {CL_INVALID_VALUE}},
};

static Call valid_context(Test *t)
{
    return kept_call(t, (Call){"clCreateContext"});
}

static Call valid_context_from_type(Test *t)
{
    Number type = device_number(t, CL_DEVICE_TYPE, TYPE_ULONG);
    return kept_call(t, OPENCL("clCreateContextFromType", with_worked_out(t, "device_type", type)));
}

/* The platform comes first, since a loader finds the driver by it. */
static Object *platform_and(Test *t, Number name, Number value)
{
    return HOST_LIST(t, named_constant(CL_CONTEXT_PLATFORM), address_of(the_platform(t)), name,
                     value, constant(0, ""));
}

static Object *unknown_property(Test *t)
{
    return platform_and(t, named_constant(CL_DEVICE_TYPE), constant(1, ""));
}

static Object *platform_twice(Test *t)
{
    return platform_and(t, named_constant(CL_CONTEXT_PLATFORM), address_of(the_platform(t)));
}

static Object *user_sync_twice(Test *t)
{
    Number name = named_constant(CL_CONTEXT_INTEROP_USER_SYNC), no = named_constant(CL_FALSE);
    return HOST_LIST(t, named_constant(CL_CONTEXT_PLATFORM), address_of(the_platform(t)), name, no,
                     name, no, constant(0, ""));
}

static Object *user_sync_of_seven(Test *t)
{
    return platform_and(t, named_constant(CL_CONTEXT_INTEROP_USER_SYNC), constant(7, ""));
}

/* clang-format off */
/* The text never says that a cl_bool other than 0 and 1 is invalid. */
#define CONTEXT_PROPERTY_ROWS \
    {"A property is unknown", {OBJECT("context_properties", unknown_property)}, \
     {CL_INVALID_PROPERTY}, .since = 110}, \
    {"The platform is given twice", {OBJECT("context_properties", platform_twice)}, \
     {CL_INVALID_PROPERTY}, .since = 110}, \
    {"CL_CONTEXT_INTEROP_USER_SYNC is given twice", \
     {OBJECT("context_properties", user_sync_twice)}, {CL_INVALID_PROPERTY}, .since = 120}, \
    {"CL_CONTEXT_INTEROP_USER_SYNC is neither true nor false", \
     {OBJECT("context_properties", user_sync_of_seven)}, {CL_INVALID_PROPERTY}, .since = 120, \
     .is_loose = true}
/* clang-format on */

static const ErrorRow context_rows[] = {
    CONTEXT_PROPERTY_ROWS,
    DEVICE_LIST_ROWS,
    {"The second device is NULL", .codes = {CL_INVALID_DEVICE}, .prepare = add_null_device},
    USER_DATA_ROW,
};

static const ErrorRow context_from_type_rows[] = {
    CONTEXT_PROPERTY_ROWS,
    DEVICE_TYPE_ROWS,
    {"No device is of that type", .codes = {CL_DEVICE_NOT_FOUND, CL_DEVICE_NOT_AVAILABLE},
     .prepare = ask_for_absent_type},
    USER_DATA_ROW,
};

static const LeftOut contexts_left_out[] = {
    {"The platform is invalid, or none can be selected", "The loader finds the driver by it."},
    {"A device is not available", "No program can bring that about."},
};

static Call valid_destructor(Test *t)
{
    Object *record = some_memory(t);
    return kept_call(t, OPENCL("clSetContextDestructorCallback",
                               with_object("object", foreign_context(t)),
                               with_function("callback", "count_context_notice"),
                               with_object("user_data", record)));
}

static const ErrorRow destructor_rows[] = {
    {"The callback is NULL", {NONE("callback"), NONE("user_data")}, {CL_INVALID_VALUE}},
};

static const Case cases[] = {
    ERROR_CASE(clGetPlatformIDs, platform_rows, valid_platforms, LEAVING_OUT(platforms_left_out)),
    ERROR_CASE(clGetDeviceIDs, device_rows, valid_devices, NOTHING_LEFT_OUT),
    ERROR_CASE(clCreateContext, context_rows, valid_context, LEAVING_OUT(contexts_left_out)),
    ERROR_CASE(clCreateContextFromType, context_from_type_rows, valid_context_from_type,
               LEAVING_OUT(contexts_left_out)),
    ERROR_CASE(clSetContextDestructorCallback, destructor_rows, valid_destructor, NOTHING_LEFT_OUT),
};
