#include "image_kernels.h"

static void read_pixels(Test *t, const Job *job)
{
    Lookup lookup = *(const Lookup *)job->variant;
    const size_t *size = job->shape->small_size;
    Palette *palette = palette_of(t, job->format, FOR_READING);
    Places places = every_pixel(size);
    bool has_border = lookup == AT_INTEGERS && job->shape == &shapes[SHAPE_2D];
    places.count[1] += has_border; /* a row below the image */
    Buffer *colours =
        read_image_at(t, job, palette_image(t, job, palette),
                      sampler(t, false, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST), lookup, places);

    Data expected = colour_data(t, job->format, palette->colours, PALETTE_PIXELS);
    expected.count = COMPONENTS * volume(size);
    expected.tolerance = reading_tolerance(job->format);
    expect_data(t, in_format(job, "The colours").text, colours, expected);
    if (expected.tolerance.ulps)
        expect_data(t, in_format(job, "The ends of the range").text, colours,
                    colour_data(t, job->format, palette->colours, END_PIXELS));
    if (has_border) {
        judge_by(t, RULE_IM_ADDRESS, STRICTLY);
        expect_data_at(
            t, "The border's colour", colours, expected.count,
            colour_data(t, job->format, (double[]){0, 0, 0, border_alpha(job->format)}, 1));
    }
}

static void write_pixels(Test *t, const Job *job)
{
    /* Older texts of the embedded profile let a write round towards zero. */
    Palette *palette =
        palette_of(t, job->format, device(t)->is_embedded ? FOR_FILLING : FOR_WRITING);
    const size_t *size = job->shape->small_size;
    Image image = image_holding(t, job, size, old_bytes(bytes_of_box(job, size)));
    write_colours(t, job, image, colour_data(t, job->format, palette->colours, PALETTE_PIXELS));
    expect_data(t, in_format(job, "The channels").text, image.object,
                stored_pixels(job->format, palette, volume(size)));
}

/* Kernels have types of their own for depth images. */
static bool is_readable(Test *t, const Job *job)
{
    (void)t;
    return job->format.order->value != CL_DEPTH;
}

static bool is_writable(Test *t, const Job *job)
{
    return is_readable(t, job) && keeps_every_bit(t, job) &&
           (!job->format.order->is_srgb || has_extension(t, "cl_khr_srgb_image_writes"));
}

static Job reading(Test *t, const Lookup *lookup)
{
    require_images(t);
    return (Job){read_pixels, is_readable, lookup, build_program(t, "data_read_images", "")};
}

static Job writing(Test *t)
{
    require_images(t);
    return (Job){write_pixels, is_writable, NULL, build_program(t, "data_write_images", ""),
                 CL_MEM_WRITE_ONLY};
}

static void read_each_format(Test *t)
{
    run_on_each_format(t, reading(t, &(Lookup){AT_INTEGERS}));
}

static void read_each_type(Test *t)
{
    require(t, device(t)->c_version >= 120, "Reading without a sampler needs OpenCL C 1.2.");
    run_on_each_shape(t, "", reading(t, &(Lookup){WITHOUT_SAMPLER}));
}

static void write_each_format(Test *t)
{
    run_on_each_format(t, writing(t));
}

static void write_each_type(Test *t)
{
    run_on_each_shape(t, "", writing(t));
}

static void depth_images(Test *t)
{
    static const Lookup lookup = AT_INTEGERS;
    require_images(t);
    require_extension(t, "cl_khr_depth_images");
    require(t, !device(t)->is_embedded, "The embedded profile may not write to arrays.");
    Program *program = build_program(t, "data_depth_images", "");
    for (int writes = 0; writes <= 1; writes++) {
        Job job = {writes ? write_pixels : read_pixels,
                   NULL,
                   &lookup,
                   program,
                   writes ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY,
                   .is_of_depth = true};
        run_on_shape(t, &shapes[SHAPE_2D], writes ? "written" : "read", job);
        run_on_shape(t, &shapes[SHAPE_2D_ARRAY], writes ? "written" : "read", job);
    }
}

static void exchange_pixels(Test *t, const Job *job)
{
    const size_t *size = job->shape->small_size;
    Palette *palette = palette_of(t, job->format, FOR_FILLING);
    Kernel *kernel = image_kernel(t, job, "exchange");
    Palette *before = palette_of(t, job->format, FOR_READING);
    Image image = palette_image(t, job, before);
    Data first = colour_data(t, job->format, palette->colours[END_PIXELS], 1);
    first.count *= volume(size);
    Buffer *colours = buffer(t, first);
    set_buffer(t, kernel, 0, colours);
    set_value(t, kernel, 1, UINTS(job->format.type->reading));
    set_buffer(t, kernel, 2, image.object);
    launch_over(t, kernel, size);

    Data read = colour_data(t, job->format, before->colours, PALETTE_PIXELS);
    read.count = first.count;
    read.tolerance = reading_tolerance(job->format);
    expect_data(t, in_format(job, "The colours read").text, colours, read);
    copy_box(image.pixels, corner, (Grid){palette->stored + END_PIXELS * pixel_size(job->format)},
             corner, size);
    expect_image(t, job, image);
}

static void read_and_write(Test *t)
{
    require_images(t);
    const char *options = require_feature(t, "__opencl_c_read_write_images");
    Job job = {exchange_pixels, is_writable, NULL,
               build_program(t, "data_exchange_images", options), CL_MEM_KERNEL_READ_AND_WRITE};
    if (is_thorough(t))
        run_on_each_shape(t, "", job);
    else
        run_on_shape(t, &shapes[SHAPE_2D], "", job);
}

static const Case cases[] = {
    {"data/image-kernel-reads-formats",
     .asks = "Does a kernel read the right colour and border from every listed format?",
     .story = "A format that is listed but seldom used may come back with its channels swapped, or "
              "without the alpha that it lacks.",
     .source = "The specification", .rule = RULE_IM_CONVERT, .run = read_each_format},
    {"data/image-kernel-reads-types",
     .asks = "Does a kernel read every pixel of each type of image, without a sampler?",
     .story = "Each type has its own built-in functions, and its own way to find a row or a layer.",
     .source = "The specification", .rule = RULE_IM_READ, .run = read_each_type},
    {"data/image-kernel-writes-formats",
     .asks = "Does a kernel's write round and saturate rightly in every listed format?",
     .story = "Filters overshoot. A channel that wraps round turns the brightest pixels black.",
     .source = "The specification", .rule = RULE_IM_CONVERT, .run = write_each_format},
    {"data/image-kernel-writes-types",
     .asks = "Can a kernel write every pixel of each type of image?",
     .story =
         "Writes to arrays, buffers and 3D images are rare, and so are reports of their faults.",
     .source = "The specification", .rule = RULE_IM_CONVERT, .run = write_each_type},
    {"data/image-kernel-depths", .asks = "Can a kernel read and write depth images?",
     .story = "Their functions take and give one number, where all others have four.",
     .source = "The specification", .rule = RULE_IM_CONVERT, .run = depth_images},
    {"data/image-kernel-reads-and-writes", .asks = "Can one kernel read and write the same image?",
     .story = "A read_write image changes a picture in place, through other functions than the "
              "read_only and write_only ones.",
     .source = "The specification", .rule = RULE_IM_CONVERT, .run = read_and_write},
};
