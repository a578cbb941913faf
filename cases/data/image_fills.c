#include "images.h"
#include "palettes.h"

static void fill_box(Test *t, const Job *job, Image image, Purpose purpose, size_t pixel,
                     const size_t *origin, const size_t *region)
{
    Palette *palette = palette_of(t, job->format, purpose);
    call(t, OPENCL("clEnqueueFillImage", with_object("object", image.object),
                   with_data("colour", colour_data(t, job->format, palette->colours[pixel], 1)),
                   with_triple("origin", origin), with_triple("region", region)));
    Grid colour = {palette->stored + pixel * pixel_size(job->format)};
    copy_box(image.pixels, origin, colour, corner, region);
}

/* The variant says whether to try a colour beyond the range too. */
static void fill_and_read(Test *t, const Job *job)
{
    static const size_t two_pixels[AXES] = {2, 1, 1};
    Image image = old_image(t, job);
    if (job->format.order->is_srgb) /* only the rules for kernels say that the colour is linear */
        judge_by(t, RULE_IM_FILL_ROUNDING, LOOSELY);
    fill_box(t, job, image, FOR_FILLING, END_PIXELS, job->shape->origin, job->shape->region);
    fill_box(t, job, image, FOR_FILLING, 0, corner, two_pixels);
    expect_image(t, job, image);

    if (job->format.order->value == CL_RGBA && *(const bool *)job->variant) {
        judge_by(t, RULE_IM_FILL_ROUNDING, LOOSELY);
        fill_box(t, job, image, FOR_WRITING, 1, corner, two_pixels);
        expect_grid(t, in_format(job, "The bytes of a colour beyond the range").text, image.object,
                    image.pixels);
    }
}

static void each_type(Test *t)
{
    require_call(t, "clEnqueueFillImage");
    require_images(t);
    run_on_each_shape(t, "", (Job){fill_and_read, keeps_every_bit, &(bool){false}});
}

static void each_format(Test *t)
{
    require_call(t, "clEnqueueFillImage");
    require_images(t);
    run_on_each_format(t, (Job){fill_and_read, keeps_every_bit, &(bool){true}});
}

static const Case cases[] = {
    {"data/image-fill-types",
     .asks = "Does a fill paint its box of each type of image, and no more?",
     .story = "Programs clear a tile or a layer, and count on the rest staying as it was.",
     .source = "The specification", .rule = RULE_IM_FILL, .run = each_type},
    {"data/image-fill-formats", .asks = "Is a fill's colour converted to every listed format?",
     .story = "The colour is always given as RGBA. Drivers convert it on the host, with other code "
              "than their kernels use.",
     .source = "The specification", .rule = RULE_IM_FILL, .run = each_format},
};
