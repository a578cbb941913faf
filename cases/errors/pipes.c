#include "memory_rows.h"

static Call pipe_creation(Test *t)
{
    return kept_call(
        t, OPENCL("clCreatePipe", with_number("packet_size", 4), with_number("packets", 16)));
}

static Call valid_pipe(Test *t)
{
    require_pipes(t);
    return pipe_creation(t);
}

static Call unsupported_pipe(Test *t)
{
    Number has_pipes = device_number(t, CL_DEVICE_PIPE_SUPPORT, TYPE_UINT);
    require_that(t, with_operand(t, has_pipes, "==", 0), "The device has pipes.");
    return pipe_creation(t);
}

static Number above_packet_limit(Test *t)
{
    Number limit = device_number(t, CL_DEVICE_PIPE_MAX_PACKET_SIZE, TYPE_UINT);
    require_that(t, with_operand(t, limit, "<", UINT32_MAX),
                 "No size is above the device's limit.");
    return with_operand(t, limit, "+", 1);
}

static const ErrorRow pipe_rows[] = {
    {"A flag is unknown", {NUMBER("flags", CL_MEM_READ_WRITE | UNKNOWN_FLAG)}, {CL_INVALID_VALUE}},
    /* The texts of 2.x may be read to allow these two. */
    {"The flags say read-only",
     {NUMBER("flags", CL_MEM_READ_ONLY)},
     {CL_INVALID_VALUE},
     .since = 300},
    {"The flags say write-only",
     {NUMBER("flags", CL_MEM_WRITE_ONLY)},
     {CL_INVALID_VALUE},
     .since = 300},
    {"The flags say to allocate host memory",
     {NUMBER("flags", CL_MEM_ALLOC_HOST_PTR)},
     {CL_INVALID_VALUE}},
    {"The flags say that the host reads",
     {NUMBER("flags", CL_MEM_HOST_READ_ONLY)},
     {CL_INVALID_VALUE}},
    {"There is a property", {WIDE_PROPERTIES("properties", UNKNOWN_NAME, 1)}, {CL_INVALID_VALUE}},
    {"There is an empty list of properties",
     {WIDE_PROPERTIES("properties", 0)},
     {CL_INVALID_VALUE}},
    {"The packet's size is 0", {NUMBER("packet_size", 0)}, {CL_INVALID_PIPE_SIZE}},
    {"The packet's size is above the limit",
     {WORKED_OUT("packet_size", above_packet_limit), NUMBER("packets", 1)},
     {CL_INVALID_PIPE_SIZE}},
    {"The number of packets is 0", {NUMBER("packets", 0)}, {CL_INVALID_PIPE_SIZE}},
    /* Its limit for a packet may be 0. */
    {"The device has no pipes", .codes = {CL_INVALID_OPERATION, CL_INVALID_PIPE_SIZE}, .since = 300,
     .instead = unsupported_pipe},
};

static const LeftOut left_out[] = {NO_STORE};

static const Case cases[] = {
    ERROR_CASE(clCreatePipe, pipe_rows, valid_pipe, LEAVING_OUT(left_out)),
};
