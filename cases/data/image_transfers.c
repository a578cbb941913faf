#include "images.h"

/* The layers of a 1D array get one pitch here: see layers_by_slice_pitch(). */
static Pitched host_box(Test *t, const Job *job, Data (*contents)(size_t count))
{
    Padding padding = *(const Padding *)job->variant;
    bool has_one_pitch = job->shape == &shapes[SHAPE_1D_ARRAY] && padding == BOTH_PITCHES;
    Pitched host =
        pitched(t, job, job->shape->region, has_one_pitch ? ROW_PITCH : padding, contents);
    if (has_one_pitch)
        host.slice_pitch = host.row_pitch;
    return host;
}

static Buffer *read_into(Test *t, const Job *job, Image image, Pitched host)
{
    const Shape *shape = job->shape;
    Buffer *memory = host_copy(t, host.data);
    call(t, OPENCL("clEnqueueReadImage", with_object("object", image.object),
                   with_flag("blocking", true), with_triple("origin", shape->origin),
                   with_triple("region", shape->region), with_number("row_pitch", host.row_pitch),
                   with_number("slice_pitch", host.slice_pitch), with_object("room", memory)));
    copy_box(host.grid, corner, image.pixels, shape->origin, shape->region);
    return memory;
}

static void read_box(Test *t, const Job *job)
{
    Pitched host = host_box(t, job, unread_bytes);
    expect_grid(t, in_format(job, "The host's bytes").text,
                read_into(t, job, old_image(t, job), host), host.grid);
}

/* The text gives each layer a slice pitch, but its formula for an address gives it a row pitch. */
static void layers_by_slice_pitch(Test *t, const Job *job)
{
    Pitched host = pitched(t, job, job->shape->region, BOTH_PITCHES, unread_bytes);
    Answer bytes = host_answer(read_into(t, job, old_image(t, job), host), "bytes");
    judge_by(t, RULE_IM_TRANSFER, LOOSELY);
    expect_that(t, called(with_operand(t, answer_value(bytes, host.row_pitch), "==", UNREAD_BYTE),
                          "the layers lie a slice pitch apart, and not a row pitch"));
}

static void write_padded_box(Test *t, const Job *job)
{
    const Shape *shape = job->shape;
    Image image = old_image(t, job);
    Pitched host = host_box(t, job, new_bytes);
    call(t, OPENCL("clEnqueueWriteImage", with_object("object", image.object),
                   with_flag("blocking", false), with_triple("origin", shape->origin),
                   with_triple("region", shape->region), with_number("row_pitch", host.row_pitch),
                   with_number("slice_pitch", host.slice_pitch), with_data("data", host.data)));
    copy_box(image.pixels, shape->origin, host.grid, corner, shape->region);
    expect_image(t, job, image);
}

/* A default run gives every size of pixel to one padding. */
static bool suits_padding(Test *t, const Job *job)
{
    return keeps_every_bit(t, job) && (is_thorough(t) || pixel_size(job->format) == 4 ||
                                       *(const Padding *)job->variant == BOTH_PITCHES);
}

static void run_with_each_padding(Test *t, void (*run)(Test *t, const Job *job))
{
    require_images(t);
    run_on_each_shape(t, "tight", (Job){run, suits_padding, &(Padding){NO_PITCH}});
    run_on_each_shape(t, "with pitches", (Job){run, suits_padding, &(Padding){BOTH_PITCHES}});
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        if (has_slices(&shapes[i]))
            run_on_shape(t, &shapes[i], "with a row pitch",
                         (Job){run, suits_padding, &(Padding){ROW_PITCH}});
}

static void reads(Test *t)
{
    run_with_each_padding(t, read_box);
    run_on_shape(t, &shapes[SHAPE_1D_ARRAY], "with a wider slice pitch",
                 (Job){layers_by_slice_pitch, has_one_size});
}

static void writes(Test *t)
{
    run_with_each_padding(t, write_padded_box);
}

static const Case cases[] = {
    {"data/image-read",
     .asks = "Does a read put a box of each type of image where the pitches say?",
     .story =
         "Programs read a tile into the middle of a larger picture. The bytes between its rows "
         "belong to other tiles.",
     .source = "The specification", .rule = RULE_IM_TRANSFER, .run = reads},
    {"data/image-write", .asks = "Does a write change its box of each type of image, and no more?",
     .story =
         "Origins and pitches are easy to mix up, and a write of the whole image shows none of "
         "it.",
     .source = "The specification", .rule = RULE_IM_TRANSFER, .run = writes},
};
