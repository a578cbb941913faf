#include "image_kernels.h"

enum { HALF_SIGN = 0x8000, HALF_INFINITY = 0x7C00 };

typedef struct {
    const char *name;
    float value;
    uint16_t nearest, towards_zero;
    bool may_be_flushed;
} Narrowing;

static const Narrowing narrowings[] = {
    {"three quarters of a step above 1", 0x1.003p0f, 0x3C01, 0x3C00},
    {"a value just above -2", -0x1.fffp0f, 0xC000, 0xBFFF},
    {"a tie", 0x1.006p0f, 0x3C02, 0x3C01},
    {"the largest half", 65504, 0x7BFF, 0x7BFF},
    {"a value above the largest", 70000, 0x7C00, 0x7BFF},
    {"a value far below the least", -1e30f, 0xFC00, 0xFBFF},
    {"infinity", INFINITY, 0x7C00, 0x7C00},
    {"minus infinity", -INFINITY, 0xFC00, 0xFC00},
    {"the smallest normal half", 0x1p-14f, 0x0400, 0x0400},
    {"a subnormal half", 0x1.8p-17f, 0x00C0, 0x00C0, true},
    {"a value far below the smallest", 1e-20f, 0, 0},
    {"NaN", NAN},
};

enum { PIXELS = COUNT_OF(narrowings) / COMPONENTS };
static const size_t size[AXES] = {PIXELS, 1, 1};

static Image image_of_halves(Test *t, const Job *job, Data pixels)
{
    require(t, is_listed(listed_formats(t, job->shape->type, access_of(job)), job->format),
            "The driver does not list the format.");
    return image_holding(t, job, size, pixels);
}

static void expect_narrowed(Test *t, Image image)
{
    Answer halves =
        host_answer(read_after(t, image.object, TYPE_USHORT, NULL).host_memory, "halves");
    for (size_t i = 0; i < COUNT_OF(narrowings); i++) {
        const Narrowing *row = &narrowings[i];
        Number half = answer_value(halves, i);
        Number is_right = combined(t, with_operand(t, half, "==", row->nearest), "||",
                                   with_operand(t, half, "==", row->towards_zero));
        if (row->may_be_flushed)
            is_right = combined(t, is_right, "||", with_operand(t, half, "==", 0));
        if (isnan(row->value))
            is_right = with_operand(t, with_operand(t, half, "%", HALF_SIGN), ">", HALF_INFINITY);
        expect_that(t,
                    called(is_right, "0x%04X is a half for %s", (unsigned)half.value, row->name));
    }
}

static Data wide_colours(Test *t, size_t first, size_t pixels)
{
    float *colours = scratch(t, pixels * sizeof(cl_float4));
    for (size_t i = 0; i < COMPONENTS * pixels; i++)
        colours[i] = narrowings[COMPONENTS * first + i].value;
    return values(TYPE_FLOAT, COMPONENTS * pixels, colours);
}

/* No rounding is laid down for a fill, but each pair of halves is the value's two neighbours. */
static void fill_halves(Test *t, const Job *job)
{
    judge_by(t, RULE_IM_FILL, STRICTLY);
    Image image = image_of_halves(t, job, old_bytes(bytes_of_box(job, size)));
    for (size_t x = 0; x < PIXELS; x++)
        call(t, OPENCL("clEnqueueFillImage", with_object("object", image.object),
                       with_data("colour", wide_colours(t, x, 1)),
                       with_sizes("origin", RANGE(x, 0, 0)), with_sizes("region", RANGE(1, 1, 1))));
    expect_narrowed(t, image);
}

static void write_halves(Test *t, const Job *job)
{
    Job writing = *job;
    writing.program = build_program(t, "data_write_images", "");
    writing.access = CL_MEM_WRITE_ONLY;
    Image image = image_of_halves(t, &writing, old_bytes(bytes_of_box(job, size)));
    write_colours(t, &writing, image, wide_colours(t, 0, PIXELS));
    expect_narrowed(t, image);
}

static void read_halves(Test *t, const Job *job)
{
    require(t, !device(t)->is_embedded, "An embedded device may lack subnormals and infinity.");
    static const uint16_t halves[PIXELS * COMPONENTS] = {
        0x0001, 0x03FF, 0x8200, 0x0400, 0x3BFF, 0x3C01, 0x7BFF, 0xFBFF, 0x7C00, 0xFC00, 0x7E00, 0};
    double colours[COUNT_OF(halves)];
    for (size_t i = 0; i < COUNT_OF(halves); i++)
        colours[i] = real_of_bits(TYPE_HALF, halves[i]);
    Job reading = *job;
    reading.program = build_program(t, "data_read_images", "");
    Image image = image_of_halves(t, job, values(TYPE_USHORT, COUNT_OF(halves), halves));
    Buffer *seen =
        read_image_at(t, &reading, image, sampler(t, false, CL_ADDRESS_NONE, CL_FILTER_NEAREST),
                      AT_INTEGERS, every_pixel(size));
    expect_data(t, "The colours", seen, colour_data(t, job->format, colours, PIXELS));
}

static void awkward_halves(Test *t)
{
    require_images(t);
    Job job = {.shape = &shapes[SHAPE_2D], .format = format_of(CL_RGBA, CL_HALF_FLOAT)};
    job.run = fill_halves;
    run_part(t, "A fill", run_job, &job);
    job.run = write_halves;
    run_part(t, "A kernel's write", run_job, &job);
    job.run = read_halves;
    run_part(t, "A kernel's read", run_job, &job);
}

static const Case cases[] = {
    {"data/image-awkward-halves",
     .asks = "Do images of halves convert ties, overflows, subnormals and NaN in an allowed way?",
     .story = "A fill cut off a colour's last bits. That is allowed, but a hand-written conversion "
              "easily gets the ends of the range wrong too.",
     .source = "PoCL, 2026: https://github.com/pocl/pocl/pull/2211", .rule = RULE_IM_CONVERT,
     .run = awkward_halves},
};
