/* Reading, writing and copying rectangles. The valid one is 4 x 2 x 2 bytes, with pitches of 8 and
 * 16, and so spans 28 bytes. */
#include "image_rows.h"

enum { ROW_PITCH = 8, SLICE_PITCH = 16, SPAN = 28 };

/* clang-format off */

/* A sub-buffer keeps a driver that goes ahead inside the parent. */
#define PLACE_ROWS(noun, key, origin) \
    BUFFER_ROWS(noun, key), \
    {noun " ends one byte before the region", {SIZES(origin, SMALL_BUFFER_BYTES - SPAN + 1, 0, 0)}, \
     {CL_INVALID_VALUE}}, \
    {noun " ends before the region's last row", \
     {OBJECT(key, small_sub_buffer), SIZES(origin, 0, 5, 0)}, {CL_INVALID_VALUE}}, \
    {noun " ends before the region's last slice", \
     {OBJECT(key, small_sub_buffer), SIZES(origin, 0, 0, 3)}, {CL_INVALID_VALUE}}, \
    {noun "'s origin plus the region overflows", \
     {OBJECT(key, small_sub_buffer), SIZES(origin, SIZE_MAX - 1, 0, 0)}, {CL_INVALID_VALUE}}, \
    {noun "'s origin times the pitch overflows", \
     {SIZES(origin, 0, 0, SIZE_MAX / SLICE_PITCH + 1)}, {CL_INVALID_VALUE}}

/* Before version `apart`, the text lists only a slice pitch that is wrong in both ways. */
#define LAYOUT_ROWS(noun, origin, row_pitch, slice_pitch, apart) \
    {noun "'s origin is NULL", {NONE(origin)}, {CL_INVALID_VALUE}, .since = 300}, \
    {noun "'s row pitch is less than the width", {NUMBER(row_pitch, 2)}, {CL_INVALID_VALUE}}, \
    {noun "'s slice pitch is too small, and no multiple of the row pitch", \
     {NUMBER(slice_pitch, 12)}, {CL_INVALID_VALUE}}, \
    {noun "'s slice pitch is too small", {NUMBER(slice_pitch, 8)}, {CL_INVALID_VALUE}, \
     .since = apart}, \
    {noun "'s slice pitch is no multiple of the row pitch", {NUMBER(slice_pitch, 20)}, \
     {CL_INVALID_VALUE}, .since = apart}

#define REGION_ROWS \
    {"The region is NULL", {NONE("region")}, {CL_INVALID_VALUE}, .since = 300}, \
    {"The region's width is 0", {SIZES("region", 0, 2, 2)}, {CL_INVALID_VALUE}, .since = 120}, \
    {"The region's height is 0", {SIZES("region", 4, 0, 2)}, {CL_INVALID_VALUE}, .since = 120}, \
    {"The region's depth is 0", {SIZES("region", 4, 2, 0)}, {CL_INVALID_VALUE}, .since = 120}

#define TRANSFER_ROWS \
    PLACE_ROWS("The buffer", "object", "origin"), \
    LAYOUT_ROWS("The buffer", "origin", "row_pitch", "slice_pitch", 310), \
    LAYOUT_ROWS("The host", "host_origin", "host_row_pitch", "host_slice_pitch", 310), \
    REGION_ROWS, \
    {"The pointer is NULL", {NONE("data")}, {CL_INVALID_VALUE}}, \
    WAIT_LIST_ROWS
/* clang-format on */

static Call transfer(Test *t, const char *name)
{
    Object *object = small_buffer(t), *host = host_bytes(t);
    return kept_call(
        t, OPENCL(name, with_object("object", object), with_flag("blocking", true),
                  with_sizes("origin", RANGE(0, 0, 0)), with_sizes("host_origin", RANGE(0, 0, 0)),
                  with_sizes("region", RANGE(4, 2, 2)), with_number("row_pitch", ROW_PITCH),
                  with_number("slice_pitch", SLICE_PITCH), with_number("host_row_pitch", ROW_PITCH),
                  with_number("host_slice_pitch", SLICE_PITCH), with_object("data", host)));
}

static Call valid_read(Test *t)
{
    return transfer(t, "clEnqueueReadBufferRect");
}

static Call valid_write(Test *t)
{
    return transfer(t, "clEnqueueWriteBufferRect");
}

static const ErrorRow read_rows[] = {TRANSFER_ROWS, HOST_READ_ROWS(buffer), FAILED_EVENT_ROW};
static const ErrorRow write_rows[] = {TRANSFER_ROWS, HOST_WRITE_ROWS(buffer), FAILED_EVENT_ROW};

static Call copy_between(Test *t, const Object *source, const Object *target)
{
    return kept_call(
        t, OPENCL("clEnqueueCopyBufferRect", with_object("object", source),
                  with_object("target", target), with_sizes("from", RANGE(0, 0, 0)),
                  with_sizes("to", RANGE(0, 0, 0)), with_sizes("region", RANGE(4, 2, 2)),
                  with_number("row_pitch", ROW_PITCH), with_number("slice_pitch", SLICE_PITCH),
                  with_number("target_row_pitch", ROW_PITCH),
                  with_number("target_slice_pitch", SLICE_PITCH)));
}

static Call valid_copy(Test *t)
{
    Object *source = small_buffer(t);
    return copy_between(t, source, small_buffer(t));
}

static Call copy_between_sub_buffers(Test *t)
{
    Object *parent = small_buffer(t), *source = sub_buffer(t, parent, 0, SMALL_BUFFER_BYTES);
    return copy_between(t, source, sub_buffer(t, parent, 0, SPAN));
}

#define IN_ONE_BUFFER SAME_AS("target", "object")

static const ErrorRow copy_rows[] = {
    PLACE_ROWS("The source", "object", "from"),
    LAYOUT_ROWS("The source", "from", "row_pitch", "slice_pitch", 200),
    PLACE_ROWS("The target", "target", "to"),
    LAYOUT_ROWS("The target", "to", "target_row_pitch", "target_slice_pitch", 200),
    REGION_ROWS,
    {"Both pitches differ within one buffer",
     {IN_ONE_BUFFER, SIZES("to", 0, 0, 4), NUMBER("target_row_pitch", 4),
      NUMBER("target_slice_pitch", 8)},
     {CL_INVALID_VALUE},
     .since = 120},
    {"The regions are the same", {IN_ONE_BUFFER}, {CL_MEM_COPY_OVERLAP}},
    {"The target begins in the source's last byte",
     {IN_ONE_BUFFER, SIZES("to", 3, 1, 1)},
     {CL_MEM_COPY_OVERLAP}},
    {"The source begins in the target's last byte",
     {IN_ONE_BUFFER, SIZES("from", 3, 1, 1)},
     {CL_MEM_COPY_OVERLAP}},
    {"The target's rows run on into the source's next rows",
     {IN_ONE_BUFFER, SIZES("to", 6, 0, 0)},
     {CL_MEM_COPY_OVERLAP}},
    {"The regions overlap in two sub-buffers of one buffer", .codes = {CL_MEM_COPY_OVERLAP},
     .since = 120, .instead = copy_between_sub_buffers},
    WAIT_LIST_ROWS,
};

static const LeftOut left_out[] = {MISALIGNED_SUB_BUFFER, NO_STORE};

static const Case cases[] = {
    ERROR_CASE(clEnqueueReadBufferRect, read_rows, valid_read, LEAVING_OUT(left_out)),
    ERROR_CASE(clEnqueueWriteBufferRect, write_rows, valid_write, LEAVING_OUT(left_out)),
    ERROR_CASE(clEnqueueCopyBufferRect, copy_rows, valid_copy, LEAVING_OUT(left_out)),
};
