#include "images.h"

typedef struct {
    Buffer *memory;
    Number row_pitch, slice_pitch;
} MappedBox;

static MappedBox map_box(Test *t, const Job *job, Image image, cl_map_flags flags)
{
    Buffer *pitches = host_room(t, TYPE_SIZE, constant(2, ""));
    Buffer *memory =
        call(t, OPENCL("clEnqueueMapImage", with_object("object", image.object),
                       with_flag("blocking", true), with_number("map_flags", flags),
                       with_triple("origin", job->shape->origin),
                       with_triple("region", job->shape->region), with_object("row_pitch", pitches),
                       with_object("slice_pitch", pitches),
                       with_number("slice_pitch_offset", sizeof(size_t))));
    Answer answer = host_answer(pitches, "pitches");
    return (MappedBox){memory, called(answer_value(answer, 0), "the row pitch"),
                       called(answer_value(answer, 1), "the slice pitch")};
}

/* Copies between a mapping and tight rows on the host. */
static void copy_mapped(Test *t, const Job *job, MappedBox box, Buffer *tight, bool is_write)
{
    const size_t *region = job->shape->region;
    size_t row = region[0] * pixel_size(job->format);
    Number down = job->shape->type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? box.slice_pitch : box.row_pitch;
    if (region[1] > 1)
        expect_number(t, down, IS_AT_LEAST, constant(row, "the bytes of a row"));
    const char *mapped = is_write ? "target" : "data", *other = is_write ? "data" : "target";
    for (size_t z = 0; z < region[2]; z++)
        call(t, OPENCL("copy_rows", with_object(mapped, box.memory), with_object(other, tight),
                       with_worked_out(t, is_write ? "target_pitch" : "data_pitch", down),
                       with_number(is_write ? "data_pitch" : "target_pitch", row),
                       only_if(z, with_worked_out(t, is_write ? "target_offset" : "data_offset",
                                                  with_operand(t, box.slice_pitch, "*", z))),
                       with_number(is_write ? "data_offset" : "target_offset", z * region[1] * row),
                       with_number("size", row), with_number("rows", region[1])));
}

static void map_and_use(Test *t, const Job *job, Image image, cl_map_flags flags)
{
    const Shape *shape = job->shape;
    size_t pixel = pixel_size(job->format), bytes = bytes_of_box(job, shape->region);
    if (flags == CL_MAP_WRITE_INVALIDATE_REGION)
        require_version(t, 120);
    MappedBox box = map_box(t, job, image, flags);
    Buffer *seen = NULL;
    if (flags != CL_MAP_WRITE_INVALIDATE_REGION)
        copy_mapped(t, job, box, seen = host_copy(t, unread_bytes(bytes)), false);
    if (flags != CL_MAP_READ)
        copy_mapped(t, job, box, host_copy(t, new_bytes(bytes)), true);
    give_back(t, image.object, box.memory);

    if (seen) {
        Grid expected = tight_grid(t, unread_bytes(bytes), pixel, shape->region);
        copy_box(expected, corner, image.pixels, shape->origin, shape->region);
        expect_grid(t, in_format(job, "The mapped rows").text, seen, expected);
    }
    if (flags != CL_MAP_READ)
        copy_box(image.pixels, shape->origin, tight_grid(t, new_bytes(bytes), pixel, shape->region),
                 corner, shape->region);
    expect_image(t, job, image);
}

static void map_own_memory(Test *t, const Job *job)
{
    map_and_use(t, job, old_image(t, job), *(const cl_map_flags *)job->variant);
}

static void no_slice_pitch(Test *t, const Job *job)
{
    Image image = old_image(t, job);
    MappedBox box = map_box(t, job, image, CL_MAP_READ);
    give_back(t, image.object, box.memory);
    if (job->shape == &shapes[SHAPE_1D_BUFFER]) /* the text names only "a 1D and 2D image" */
        judge_by(t, RULE_IM_MAP, LOOSELY);
    expect_number(t, box.slice_pitch, IS_EQUAL_TO, constant(0, "as the image has no slices"));
}

static void map_host_memory(Test *t, const Job *job)
{
    const Shape *shape = job->shape;
    Pitched host = pitched(t, job, shape->size, BOTH_PITCHES, old_bytes);
    Buffer *memory = host_copy(t, host.data);
    Image image = {create_image(t, job, shape->size,
                                (Creation){NULL, CL_MEM_USE_HOST_PTR, with_object("data", memory),
                                           constant(host.row_pitch, ""), host.slice_pitch})};
    image.pixels = tight_grid(t, unread_bytes(image.object->bytes), host.grid.step[0], shape->size);
    copy_box(image.pixels, corner, host.grid, corner, shape->size);
    map_and_use(t, job, image, CL_MAP_READ | CL_MAP_WRITE);

    MappedBox box = map_box(t, job, image, CL_MAP_READ);
    give_back(t, image.object, box.memory);
    Number place =
        with_operand(t, address_of(memory), "+", offset_in_grid(host.grid, shape->origin));
    expect_that(t, called(combined(t, address_of(box.memory), "==", place),
                          "the mapping is the origin's place in the host's memory"));
}

static void maps(Test *t)
{
    static const cl_map_flags read = CL_MAP_READ, write = CL_MAP_WRITE,
                              invalidate = CL_MAP_WRITE_INVALIDATE_REGION;
    require_images(t);
    run_on_each_shape(t, "for reading", (Job){map_own_memory, has_one_size, &read});
    run_on_each_shape(t, "for writing", (Job){map_own_memory, keeps_every_bit, &write});
    run_on_each_shape(t, "invalidated", (Job){map_own_memory, has_one_size, &invalidate});
    for (const Shape *shape = shapes; shape < shapes + COUNT_OF(shapes); shape++) {
        if (!shape->is_over_buffer)
            run_on_shape(t, shape, "in the host's memory", (Job){map_host_memory, has_one_size});
        if (!has_slices(shape))
            run_on_shape(t, shape, "the slice pitch", (Job){no_slice_pitch, has_one_size});
    }
}

static const Case cases[] = {
    {"data/image-map",
     .asks = "Can a box of each type of image be read and written through a mapping?",
     .story = "The driver chooses the pitches. The layers of a 1D array lie a slice pitch apart, "
              "though they are addressed like rows.",
     .source = "Khronos CTS, 2021: https://github.com/KhronosGroup/OpenCL-CTS/issues/1257",
     .rule = RULE_IM_MAP, .run = maps},
};
