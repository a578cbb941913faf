#include "harness/errors.h"

static Call valid_read(Test *t)
{
    return kept_call(t, OPENCL("clEnqueueReadBuffer", with_object("object", small_buffer(t)),
                               with_flag("blocking", true), with_room(TYPE_UCHAR, 16)));
}

static Object *buffer_closed_to_the_host(Test *t)
{
    return buffer_with_flags(t, fill(TYPE_UCHAR, SMALL_BUFFER_BYTES, 0),
                             CL_MEM_COPY_HOST_PTR | CL_MEM_HOST_NO_ACCESS);
}

static const ErrorRow read_rows[] = {
    {"The buffer is NULL", {NONE("object")}, {CL_INVALID_MEM_OBJECT}},
    {"The buffer is of another context", {OBJECT("object", foreign_buffer)}, {CL_INVALID_CONTEXT}},
    {"The range ends past the buffer", {NUMBER("offset", 56)}, {CL_INVALID_VALUE}},
    {"The offset plus the size overflows", {NUMBER("offset", SIZE_MAX - 7)}, {CL_INVALID_VALUE}},
    {"The pointer is NULL", {NONE("room"), NUMBER("room_bytes", 16)}, {CL_INVALID_VALUE}},
    {"The host has no access",
     {OBJECT("object", buffer_closed_to_the_host)},
     {CL_INVALID_OPERATION},
     .since = 120},
    WAIT_LIST_ROWS,
};

static const Case cases[] = {
    ERROR_CASE(clEnqueueReadBuffer, read_rows, valid_read, NOTHING_LEFT_OUT),
};
