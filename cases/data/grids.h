/* The host's own account of what a buffer or an image should hold. */
#pragma once

#include <string.h>

#include "harness/calls.h"

enum { AXES = 3 };

typedef struct {
    uint8_t *bytes;
    size_t size;
    size_t step[AXES]; /* in bytes, to the next element, row and slice */
} Grid;

static const size_t corner[AXES] = {0, 0, 0};

/* Two runs of bytes with prime periods. No float or half that is made of them is a NaN or
 * subnormal, which a driver might change. */
static inline Data old_bytes(size_t count)
{
    return cycle(TYPE_UCHAR, count, 4, 1, 113);
}

static inline Data new_bytes(size_t count)
{
    return cycle(TYPE_UCHAR, count, 17, 1, 107);
}

static inline Data unread_bytes(size_t count)
{
    return fill(TYPE_UCHAR, count, UNREAD_BYTE);
}

static inline uint8_t *bytes_in(Test *t, Data data)
{
    return keep(t, data_contents(&data));
}

static inline size_t volume(const size_t *sides)
{
    return sides[0] * sides[1] * sides[2];
}

static inline Grid grid_of(Test *t, Data data, size_t element, size_t row, size_t slice)
{
    return (Grid){bytes_in(t, data), data_bytes(&data), {element, row, slice}};
}

static inline Grid tight_grid(Test *t, Data data, size_t element, const size_t *sides)
{
    return grid_of(t, data, element, element * sides[0], element * sides[0] * sides[1]);
}

static inline size_t offset_in_grid(Grid grid, const size_t *place)
{
    return place[0] * grid.step[0] + place[1] * grid.step[1] + place[2] * grid.step[2];
}

/* A source whose steps are 0 fills the box with one element. */
static inline void copy_box(Grid target, const size_t *to, Grid source, const size_t *from,
                            const size_t *region)
{
    for (size_t i = 0; i < volume(region); i++) {
        size_t place[] = {i % region[0], i / region[0] % region[1], i / region[0] / region[1]};
        memcpy(target.bytes + offset_in_grid(target, to) + offset_in_grid(target, place),
               source.bytes + offset_in_grid(source, from) + offset_in_grid(source, place),
               target.step[0]);
    }
}

static inline void expect_grid(Test *t, const char *what, Buffer *source, Grid expected)
{
    expect_data(t, what, source, values(TYPE_UCHAR, expected.size, expected.bytes));
}

static inline Argument with_triple(const char *key, const size_t *triple)
{
    return with_sizes(key, RANGE(triple[0], triple[1], triple[2]));
}

/* The host itself reads and writes a mapping or shared memory. */

static inline Buffer *read_directly(Test *t, Buffer *memory, size_t offset, size_t bytes)
{
    Buffer *copy = host_room(t, TYPE_UCHAR, constant(bytes, ""));
    call(t, OPENCL("copy_rows", with_object("target", copy), with_object("data", memory),
                   with_number("data_offset", offset), with_number("size", bytes),
                   with_number("rows", 1)));
    return copy;
}

static inline void write_directly(Test *t, Buffer *memory, size_t offset, Data data)
{
    call(t, OPENCL("copy_rows", with_object("target", memory), with_number("target_offset", offset),
                   with_data("data", data), with_number("size", data_bytes(&data)),
                   with_number("rows", 1)));
}

static inline void give_back(Test *t, Buffer *source, Buffer *mapping)
{
    call(t, OPENCL("clEnqueueUnmapMemObject", with_object("object", source),
                   with_object("mapping", mapping)));
    finish_queue(t);
}

/* An origin that suits a sub-buffer, and on most devices is no multiple of a page. */
static inline size_t sub_buffer_origin(Test *t)
{
    require_call(t, "clCreateSubBuffer");
    Number bits = device_number(t, CL_DEVICE_MEM_BASE_ADDR_ALIGN, TYPE_UINT);
    size_t unit = (size_t)MAX_OF(bits.value / 8, 512);
    assume_number(t, bits, IS_AT_MOST, constant(8 * unit, ""));
    return 3 * unit;
}

static inline size_t largest_type_bytes(Test *t)
{
    return device(t)->has_int64 ? sizeof(cl_long16) : sizeof(cl_int16);
}

/* Fills of buffers and of shared memory: the range of each size of pattern lies apart. */
enum { FILL_REPEATS = 3 };

/* Accounts for the fill with a pattern of that size, and returns its offset. */
static inline size_t account_for_fill(Test *t, uint8_t *bytes, Data pattern)
{
    size_t size = pattern.count, offset = (FILL_REPEATS + 2) * size;
    for (size_t i = 0; i < FILL_REPEATS; i++)
        memcpy(bytes + offset + i * size, bytes_in(t, pattern), size);
    return offset;
}
