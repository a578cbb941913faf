#include "subjects.h"

/* No pointer, image or sampler is taken to be larger. */
enum { HANDLE_BYTES = 8 };

/* The kernel is written for this device's limits, so another must have as much. */
static uint64_t limit_of(Test *t, Number limit)
{
    assume_number(t, limit, IS_AT_LEAST, constant(limit.value, ""));
    return limit.value;
}

static uint64_t parameter_bytes(Test *t)
{
    Number bytes = device_number(t, CL_DEVICE_MAX_PARAMETER_SIZE, TYPE_SIZE);
    require_that(t, with_operand(t, bytes, ">=", 256), "The device has no room for arguments.");
    return limit_of(t, bytes);
}

static void all_the_bytes(Test *t, const void *unused)
{
    (void)unused;
    size_t count = (size_t)(MIN_OF(parameter_bytes(t), 65536) - HANDLE_BYTES) / sizeof(cl_uint);
    Kernel *kernel = build(t, "info_large_argument", label("-D COUNT=%zu", count).text);
    Buffer *out = set_output(t, kernel, 0, TYPE_UINT, count);
    set_value(t, kernel, 1, sequence(TYPE_UINT, count, 1, 7));
    launch(t, kernel, (Geometry){.global = RANGE(1), .local = RANGE(1)});
    expect_data(t, "The words of the argument", out, sequence(TYPE_UINT, count, 1, 7));
}

typedef enum { NUMBERS, BUFFERS, CONSTANTS, READ_IMAGES, WRITE_IMAGES, SAMPLERS } Holder;

typedef struct {
    const char *name;
    Holder kind;
    const char *macro;
    Query limit; /* beside that of the bytes */
} Promise;

static const Promise promises[] = {
    {"Values", NUMBERS, "OF_VALUES"},
    {"Buffers", BUFFERS, "OF_BUFFERS"},
    {"Constant buffers", CONSTANTS, "OF_CONSTANTS", NAMED(CL_DEVICE_MAX_CONSTANT_ARGS)},
    {"Images to read", READ_IMAGES, "OF_READ_IMAGES", NAMED(CL_DEVICE_MAX_READ_IMAGE_ARGS)},
    {"Images to write", WRITE_IMAGES, "OF_WRITE_IMAGES", NAMED(CL_DEVICE_MAX_WRITE_IMAGE_ARGS)},
    {"Samplers", SAMPLERS, "OF_SAMPLERS", NAMED(CL_DEVICE_MAX_SAMPLERS)},
};

/* A kernel has at most 255 arguments, or 128 with the least room. One or two are taken. */
static unsigned promised_count(Test *t, const Promise *promise)
{
    uint64_t bytes = parameter_bytes(t);
    uint64_t count = MIN_OF(bytes / HANDLE_BYTES, 255) - (promise->kind == SAMPLERS ? 2 : 1);
    if (promise->limit.name) {
        Answer answer = answer_to(t, question(t, NULL, promise->limit, TYPE_UINT, 1));
        uint64_t limit = limit_of(t, answer_value(answer, 0));
        count = MIN_OF(count, limit);
    }
    require(t, count, "The device takes no such arguments.");
    return (unsigned)count;
}

static Buffer *pixel(Test *t, uint32_t number, cl_mem_flags access)
{
    return image_with_flags(t, (cl_image_format){CL_RGBA, CL_UNSIGNED_INT32}, 1, 1,
                            fill(TYPE_UINT, 4, number), access);
}

static Buffer *holder_of(Test *t, Holder kind, uint32_t number)
{
    if (kind == SAMPLERS)
        return sampler(t, false, number % 2 ? CL_ADDRESS_CLAMP : CL_ADDRESS_CLAMP_TO_EDGE,
                       CL_FILTER_NEAREST);
    if (kind == WRITE_IMAGES)
        return pixel(t, 0, CL_MEM_WRITE_ONLY);
    return kind == READ_IMAGES ? pixel(t, number, CL_MEM_READ_ONLY) : buffer(t, UINTS(number));
}

static void all_the_arguments(Test *t, const void *argument)
{
    const Promise *promise = argument;
    Holder kind = promise->kind;
    if (kind >= READ_IMAGES) {
        require_version(t, 120); /* for reads without a sampler */
        require_images(t);
    }
    unsigned count = promised_count(t, promise);
    Kernel *kernel =
        build(t, "info_many_arguments", label("-D %s -D COUNT=%u", promise->macro, count).text);
    Buffer *out = set_output(t, kernel, 0, TYPE_UINT, count), *holders[256];
    for (unsigned i = 1; i <= count; i++)
        if (kind == NUMBERS)
            set_value(t, kernel, i, UINTS(i));
        else
            set_buffer(t, kernel, i, holders[i] = holder_of(t, kind, i));
    if (kind == SAMPLERS)
        set_buffer(t, kernel, count + 1, pixel(t, 1, CL_MEM_READ_ONLY));
    launch(t, kernel, (Geometry){.global = RANGE(1), .local = RANGE(1)});
    expect_data(t, "What the arguments hold", out,
                kind == SAMPLERS ? cycle(TYPE_UINT, count, 0, 1, 2)
                                 : sequence(TYPE_UINT, count, 1, 1));
    for (unsigned i = 1; kind == WRITE_IMAGES && i <= count; i++)
        expect_data(t, "A written image", holders[i], fill(TYPE_UINT, 4, i));
}

static void argument_limits(Test *t)
{
    run_part(t, "One structure", all_the_bytes, NULL);
    for (size_t i = 0; is_thorough(t) && i < COUNT_OF(promises); i++)
        run_part(t, promises[i].name, all_the_arguments, &promises[i]);
}

static const Case cases[] = {
    {"info/argument-limits",
     .asks = "Does a kernel run with as many arguments as the device reports?",
     .story = "Code generators fuse kernels until they reach these limits.",
     .source = "The specification's table of queries", .rule = RULE_QY_ARGUMENTS,
     .run = argument_limits},
};
