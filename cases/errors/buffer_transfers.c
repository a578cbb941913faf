/* Reading, writing, copying, filling and mapping a range of a buffer. */
#include "image_rows.h"

enum { BYTES = 16, TOO_LATE = SMALL_BUFFER_BYTES - BYTES + 1 };

/* clang-format off */
#define RANGE_ROWS(noun, key, offset) \
    BUFFER_ROWS(noun, key), \
    {noun " ends before the range does", {NUMBER(offset, TOO_LATE)}, {CL_INVALID_VALUE}}, \
    {noun " ends before the range begins", {NUMBER(offset, SMALL_BUFFER_BYTES + 4)}, \
     {CL_INVALID_VALUE}}, \
    {noun " is a sub-buffer, and only its parent holds the range", \
     {OBJECT(key, small_sub_buffer), NUMBER(offset, SMALL_BUFFER_BYTES - 4)}, {CL_INVALID_VALUE}}, \
    {noun "'s offset plus the size overflows", \
     {OBJECT(key, small_sub_buffer), NUMBER(offset, SIZE_MAX - 7)}, {CL_INVALID_VALUE}}
/* clang-format on */

static Call valid_read(Test *t)
{
    return kept_call(t, OPENCL("clEnqueueReadBuffer", with_object("object", small_buffer(t)),
                               with_flag("blocking", true), with_room(TYPE_UCHAR, BYTES)));
}

static const ErrorRow read_rows[] = {
    RANGE_ROWS("The buffer", "object", "offset"),
    {"The pointer is NULL", {NONE("room"), NUMBER("room_bytes", BYTES)}, {CL_INVALID_VALUE}},
    HOST_READ_ROWS(buffer),
    WAIT_LIST_ROWS,
    FAILED_EVENT_ROW,
};

static Call valid_write(Test *t)
{
    return kept_call(t, OPENCL("clEnqueueWriteBuffer", with_object("object", small_buffer(t)),
                               with_flag("blocking", true),
                               with_data("data", fill(TYPE_UCHAR, BYTES, 1))));
}

static const ErrorRow write_rows[] = {
    RANGE_ROWS("The buffer", "object", "offset"),
    {"The pointer is NULL", {NONE("data"), NUMBER("data_bytes", BYTES)}, {CL_INVALID_VALUE}},
    HOST_WRITE_ROWS(buffer),
    WAIT_LIST_ROWS,
    FAILED_EVENT_ROW,
};

static Call valid_copy(Test *t)
{
    Object *source = small_buffer(t), *target = small_buffer(t);
    return kept_call(t, OPENCL("clEnqueueCopyBuffer", with_object("object", source),
                               with_object("target", target), with_number("size", BYTES)));
}

/* The offsets are far apart, and name the same bytes of the parent. */
static Call copy_between_sub_buffers(Test *t)
{
    Number origin = aligned_origin(t), whole = with_operand(t, origin, "+", BYTES);
    Object *parent = buffer_of_bytes(t, whole);
    Object *source = region_of(t, parent, constant(0, ""), whole);
    Object *target = region_of(t, parent, origin, constant(BYTES, ""));
    return kept_call(t, OPENCL("clEnqueueCopyBuffer", with_object("object", source),
                               with_object("target", target), with_worked_out(t, "offset", origin),
                               with_number("size", BYTES)));
}

static const ErrorRow copy_rows[] = {
    RANGE_ROWS("The source", "object", "offset"),
    RANGE_ROWS("The target", "target", "target_offset"),
    {"The ranges are the same", {SAME_AS("target", "object")}, {CL_MEM_COPY_OVERLAP}},
    {"The target begins in the source's last byte",
     {SAME_AS("target", "object"), NUMBER("target_offset", BYTES - 1)},
     {CL_MEM_COPY_OVERLAP}},
    {"The source begins in the target's last byte",
     {SAME_AS("target", "object"), NUMBER("offset", BYTES - 1)},
     {CL_MEM_COPY_OVERLAP}},
    {"The ranges overlap in one sub-buffer",
     {OBJECT("object", small_sub_buffer), SAME_AS("target", "object"), NUMBER("offset", 8)},
     {CL_MEM_COPY_OVERLAP}},
    {"The ranges overlap in two sub-buffers of one buffer", .codes = {CL_MEM_COPY_OVERLAP},
     .since = 120, .instead = copy_between_sub_buffers},
    WAIT_LIST_ROWS,
};

static Call valid_fill(Test *t)
{
    Object *target = small_buffer(t), *pattern = host_bytes(t);
    return kept_call(t, OPENCL("clEnqueueFillBuffer", with_object("object", target),
                               with_object("pattern", pattern), with_number("pattern_bytes", 4),
                               with_number("size", BYTES)));
}

static Object *buffer_of_256_bytes(Test *t)
{
    return bare_buffer(t, 256);
}

/* A pattern of one byte lets the range end just one byte too late. */
static const ErrorRow fill_rows[] = {
    BUFFER_ROWS("The buffer", "object"),
    {"The buffer ends before the range does",
     {NUMBER("pattern_bytes", 1), NUMBER("offset", TOO_LATE)},
     {CL_INVALID_VALUE}},
    {"The buffer is a sub-buffer, and only its parent holds the range",
     {OBJECT("object", small_sub_buffer), NUMBER("offset", SMALL_BUFFER_BYTES - 4)},
     {CL_INVALID_VALUE}},
    {"The buffer's offset plus the size overflows",
     {OBJECT("object", small_sub_buffer), NUMBER("offset", SIZE_MAX - 7)},
     {CL_INVALID_VALUE}},
    PATTERN_ROWS,
    {"The pattern's size is 256",
     {OBJECT("object", buffer_of_256_bytes), NUMBER("pattern_bytes", 256), NUMBER("size", 256)},
     {CL_INVALID_VALUE}},
    {"The offset is no multiple of the pattern's size", {NUMBER("offset", 2)}, {CL_INVALID_VALUE}},
    WAIT_LIST_ROWS,
};

static Call valid_map(Test *t)
{
    return kept_call(t, OPENCL("clEnqueueMapBuffer", with_object("object", small_buffer(t)),
                               with_flag("blocking", true), with_constant("map_flags", CL_MAP_READ),
                               with_number("size", BYTES)));
}

static void map_overlapping_range(Test *t, Call *request)
{
    leave_mapped(t, *request);
    change_argument(t, request, with_number("offset", BYTES - 1));
}

static const ErrorRow map_rows[] = {
    RANGE_ROWS("The buffer", "object", "offset"),
    {"The size is 0", {NUMBER("size", 0)}, {CL_INVALID_VALUE}, .since = 120},
    MAP_FLAG_ROWS,
    HOST_MAP_ROWS(buffer),
    {"The region's first byte is already mapped for writing",
     {NUMBER("map_flags", CL_MAP_WRITE)},
     {CL_INVALID_OPERATION},
     .since = 200,
     .prepare = map_overlapping_range},
    WAIT_LIST_ROWS,
    FAILED_EVENT_ROW,
};

static const LeftOut left_out[] = {MISALIGNED_SUB_BUFFER, NO_STORE};
static const LeftOut map_left_out[] = {MISALIGNED_SUB_BUFFER, NO_STORE, NO_MAPPING};

static const Case cases[] = {
    ERROR_CASE(clEnqueueReadBuffer, read_rows, valid_read, LEAVING_OUT(left_out)),
    ERROR_CASE(clEnqueueWriteBuffer, write_rows, valid_write, LEAVING_OUT(left_out)),
    ERROR_CASE(clEnqueueCopyBuffer, copy_rows, valid_copy, LEAVING_OUT(left_out)),
    ERROR_CASE(clEnqueueFillBuffer, fill_rows, valid_fill, LEAVING_OUT(left_out)),
    ERROR_CASE(clEnqueueMapBuffer, map_rows, SUBJECT(valid_map, .after_success = unmap_again),
               LEAVING_OUT(map_left_out)),
};
