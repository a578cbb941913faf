/* Making the images of a job, and keeping account of their pixels. */
#pragma once

#include "image_jobs.h"

typedef struct {
    const char *call;   /* NULL for the usual one */
    cl_mem_flags flags; /* besides the access */
    Argument source;    /* "data" or "buffer" */
    Number row_pitch;
    size_t slice_pitch;
} Creation;

static inline Buffer *create_image(Test *t, const Job *job, const size_t *size, Creation how)
{
    cl_mem_object_type type = job->shape->type;
    bool is_3d = type == CL_MEM_OBJECT_IMAGE3D, is_1d_array = type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
    const char *usual = device(t)->limits.version >= 120 && loader_has("clCreateImage")
                            ? "clCreateImage"
                        : is_3d ? "clCreateImage3D"
                                : "clCreateImage2D";
    cl_mem_flags access =
        job->access == CL_MEM_KERNEL_READ_AND_WRITE ? CL_MEM_READ_WRITE : access_of(job);
    Buffer *image = call(
        t,
        OPENCL(how.call ? how.call : usual, with_number("flags", access | how.flags),
               with_number("channel_order", job->format.order->value),
               with_number("channel_type", job->format.type->value),
               with_number("image_type", type), with_number("width", size[0]),
               only_if(constant_with_value(image_types, type)->size > 1,
                       with_number("height", size[1])),
               only_if(is_3d, with_number("depth", size[2])),
               only_if(is_image_array(type), with_number("array_size", size[is_1d_array ? 1 : 2])),
               only_if(how.row_pitch.value, with_worked_out(t, "row_pitch", how.row_pitch)),
               only_if(how.slice_pitch, with_number("slice_pitch", how.slice_pitch)), how.source));
    image->bytes = volume(size) * pixel_size(job->format);
    image->region = RANGE(size[0], size[1], size[2]);
    return image;
}

typedef struct {
    Buffer *object;
    Grid pixels;   /* what it should hold */
    Buffer *store; /* the buffer that it was made from, or NULL */
    Number store_pitch;
} Image;

/* Always wider than the row. */
static inline Number aligned_pitch(Test *t, size_t width, size_t pixel)
{
    Number unit = device_number(t, CL_DEVICE_IMAGE_PITCH_ALIGNMENT, TYPE_UINT);
    require_that(t, unit, "The device states no alignment for a row pitch.");
    Number units = with_operand(t, combined(t, constant(width, ""), "/", unit), "+", 1);
    return with_operand(t, combined(t, units, "*", unit), "*", pixel);
}

static inline Image image_holding(Test *t, const Job *job, const size_t *size, Data pixels)
{
    size_t pixel = pixel_size(job->format), row = size[0] * pixel;
    Image image = {.pixels = tight_grid(t, pixels, pixel, size), .store_pitch = constant(row, "")};
    Creation how = {.flags = CL_MEM_COPY_HOST_PTR, .source = with_data("data", pixels)};
    if (job->shape == &shapes[SHAPE_2D_BUFFER]) {
        how.row_pitch = image.store_pitch = aligned_pitch(t, size[0], pixel);
        Number bytes = with_operand(t, image.store_pitch, "*", size[1]);
        Buffer *rows = host_room(t, TYPE_UCHAR, bytes);
        call(t, OPENCL("copy_rows", with_object("target", rows),
                       with_worked_out(t, "target_pitch", image.store_pitch), how.source,
                       with_number("data_pitch", row), with_number("size", row),
                       with_number("rows", size[1])));
        image.store = call(t, OPENCL("clCreateBuffer", with_number("flags", CL_MEM_COPY_HOST_PTR),
                                     with_worked_out(t, "size", bytes), with_object("data", rows)));
    } else if (job->shape->is_over_buffer) {
        image.store = buffer(t, pixels);
    }
    Argument store = with_object("buffer", image.store);
    if (image.store)
        how = (Creation){.source = store, .row_pitch = how.row_pitch};
    image.object = create_image(t, job, size, how);
    return image;
}

static inline size_t bytes_of_box(const Job *job, const size_t *sides)
{
    return volume(sides) * pixel_size(job->format);
}

static inline Image old_image(Test *t, const Job *job)
{
    const size_t *size = job->shape->size;
    return image_holding(t, job, size, old_bytes(bytes_of_box(job, size)));
}

/* Writes new pixels into the shape's box. */
static inline void write_box(Test *t, const Job *job, Image image)
{
    const Shape *shape = job->shape;
    Data data = new_bytes(bytes_of_box(job, shape->region));
    call(t, OPENCL("clEnqueueWriteImage", with_object("object", image.object),
                   with_flag("blocking", true), with_triple("origin", shape->origin),
                   with_triple("region", shape->region), with_data("data", data)));
    copy_box(image.pixels, shape->origin,
             tight_grid(t, data, pixel_size(job->format), shape->region), corner, shape->region);
}

static inline Label in_format(const Job *job, const char *what)
{
    return label("%s (%s)", what, format_name(job->format).text);
}

static inline void expect_image(Test *t, const Job *job, Image image)
{
    expect_grid(t, in_format(job, "The image's bytes").text, image.object, image.pixels);
}

/* Pitches on the host */

typedef enum { NO_PITCH, ROW_PITCH, BOTH_PITCHES } Padding;

typedef struct {
    size_t row_pitch, slice_pitch; /* as a call is given them */
    Data data;
    Grid grid;
} Pitched;

/* The layers of a 1D array are a slice pitch apart. That is made large enough for either reading of
 * the text's "row pitch times height". */
static inline Pitched pitched(Test *t, const Job *job, const size_t *sides, Padding padding,
                              Data (*contents)(size_t count))
{
    bool is_1d_array = job->shape->type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
    bool pads_slices = padding == BOTH_PITCHES && has_slices(job->shape);
    size_t pixel = pixel_size(job->format), row = pixel * (sides[0] + (padding ? 3 : 0));
    size_t slice = row * (sides[1] + (pads_slices ? 2 : 0));
    size_t down = is_1d_array && pads_slices ? slice : row;
    Data data = contents(is_1d_array ? down * sides[1] : slice * sides[2]);
    return (Pitched){padding ? row : 0, pads_slices ? slice : 0, data,
                     grid_of(t, data, pixel, down, slice)};
}
