#include "images.h"

typedef struct {
    const char *name;
    cl_mem_flags flags;
    Padding padding;
    const char *call;
} Way;

static void create_from_host(Test *t, const Job *job)
{
    const Way *way = job->variant;
    const size_t *size = job->shape->size;
    Pitched host = pitched(t, job, size, way->padding, old_bytes);
    Buffer *memory = host_copy(t, host.data);
    Buffer *image = create_image(t, job, size,
                                 (Creation){way->call, way->flags, with_object("data", memory),
                                            constant(host.row_pitch, ""), host.slice_pitch});
    if (way->flags & CL_MEM_COPY_HOST_PTR) /* the host may reuse its memory at once */
        write_directly(t, memory, 0, unread_bytes(host.grid.size));
    Grid pixels = tight_grid(t, unread_bytes(image->bytes), pixel_size(job->format), size);
    copy_box(pixels, corner, host.grid, corner, size);
    expect_image(t, job, (Image){image, pixels});
}

static bool suits_creation(Test *t, const Job *job)
{
    const Way *way = job->variant;
    return keeps_every_bit(t, job) &&
           (is_thorough(t) || (way->padding == BOTH_PITCHES && !way->call) ||
            pixel_size(job->format) == 4);
}

static void run_way(Test *t, const Shape *shape, Way way)
{
    run_on_shape(t, shape, way.name, (Job){create_from_host, suits_creation, &way});
}

static void from_host_memory(Test *t)
{
    static const Way ways[] = {
        {"copied", CL_MEM_COPY_HOST_PTR, NO_PITCH},
        {"copied with pitches", CL_MEM_COPY_HOST_PTR, BOTH_PITCHES},
        {"copied to the host's side", CL_MEM_COPY_HOST_PTR | CL_MEM_ALLOC_HOST_PTR, ROW_PITCH},
        {"used", CL_MEM_USE_HOST_PTR, NO_PITCH},
        {"used with a row pitch", CL_MEM_USE_HOST_PTR, ROW_PITCH},
        {"used with pitches", CL_MEM_USE_HOST_PTR, BOTH_PITCHES},
        {"with properties", CL_MEM_COPY_HOST_PTR, BOTH_PITCHES, "clCreateImageWithProperties"},
    };
    require_images(t);
    for (const Shape *shape = shapes; shape < shapes + COUNT_OF(shapes); shape++)
        for (size_t i = 0; i < COUNT_OF(ways) && !shape->is_over_buffer; i++)
            run_way(t, shape, ways[i]);
    run_way(t, &shapes[SHAPE_2D],
            (Way){"by clCreateImage2D", CL_MEM_COPY_HOST_PTR, BOTH_PITCHES, "clCreateImage2D"});
    run_way(t, &shapes[SHAPE_3D],
            (Way){"by clCreateImage3D", CL_MEM_COPY_HOST_PTR, BOTH_PITCHES, "clCreateImage3D"});
}

static void write_the_buffer(Test *t, const Job *job)
{
    Image image = old_image(t, job);
    expect_image(t, job, image); /* a driver that keeps a copy has now made it */
    size_t last_row = job->shape->size[1] - 1, pixel = pixel_size(job->format);
    Data data = new_bytes(9 * pixel);
    Number offset = with_operand(t, with_operand(t, image.store_pitch, "*", last_row), "+", pixel);
    call(t, OPENCL("clEnqueueWriteBuffer", with_object("object", image.store),
                   with_flag("blocking", true), with_worked_out(t, "offset", offset),
                   with_data("data", data)));
    memcpy(image.pixels.bytes + last_row * image.pixels.step[1] + pixel, bytes_in(t, data),
           data.count);
    expect_image(t, job, image);
}

static void write_the_image(Test *t, const Job *job)
{
    Image image = old_image(t, job);
    write_box(t, job, image);
    finish_queue(t);
    Buffer *rows = host_copy(t, unread_bytes(image.pixels.size));
    call(t, OPENCL("clEnqueueReadBufferRect", with_object("object", image.store),
                   with_flag("blocking", true), with_triple("origin", corner),
                   with_triple("host_origin", corner),
                   with_sizes("region", RANGE(image.pixels.step[1], job->shape->size[1], 1)),
                   with_worked_out(t, "row_pitch", image.store_pitch), with_object("data", rows)));
    expect_grid(t, in_format(job, "The buffer's rows").text, rows, image.pixels);
}

static void over_a_sub_buffer(Test *t, const Job *job)
{
    size_t origin = sub_buffer_origin(t), bytes = bytes_of_box(job, job->shape->size);
    Data all = old_bytes(origin + bytes + 64);
    Grid whole = grid_of(t, all, pixel_size(job->format), 0, 0);
    Buffer *parent = buffer(t, all), *store = sub_buffer(t, parent, origin, bytes);
    Image image = {
        create_image(t, job, job->shape->size, (Creation){.source = with_object("buffer", store)}),
        {whole.bytes + origin, bytes, {whole.step[0]}}};
    expect_image(t, job, image);
    write_box(t, job, image);
    finish_queue(t);
    expect_grid(t, in_format(job, "The parent").text, parent, whole);
}

static void over_buffers(Test *t)
{
    require_images(t);
    for (const Shape *shape = shapes; shape < shapes + COUNT_OF(shapes); shape++) {
        if (!shape->is_over_buffer)
            continue;
        run_on_shape(t, shape, "the buffer is written", (Job){write_the_buffer, keeps_every_bit});
        run_on_shape(t, shape, "the image is written", (Job){write_the_image, keeps_every_bit});
    }
    run_on_shape(t, &shapes[SHAPE_1D_BUFFER], "over a sub-buffer",
                 (Job){over_a_sub_buffer, keeps_every_bit});
}

static const Case cases[] = {
    {"data/image-from-host-memory",
     .asks = "Does an image of each type hold the host's pixels, whatever their pitches?",
     .story = "Decoders and cameras deliver padded rows. A driver that ignores a pitch shears the "
              "picture.",
     .source = "The specification", .rule = RULE_IM_CREATE, .run = from_host_memory},
    {"data/image-over-buffer", .asks = "Do an image and its buffer show each other's writes?",
     .story = "Programs make an image from a buffer to sample it without a copy. A driver that "
              "copies all the same must keep the two alike.",
     .source = "The specification", .rule = RULE_IM_OVER_BUFFER, .run = over_buffers},
};
