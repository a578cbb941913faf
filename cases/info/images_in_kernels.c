#include "subjects.h"

enum { SIZES_EACH = 8, LARGEST_PIXEL = 16 };

typedef struct {
    const char *name;
    cl_mem_object_type type;
    uint32_t width, height, depth, layers;
    cl_image_format format;           /* of those that every device with images has */
    uint32_t order_place, type_place; /* in the kernel's lists */
    bool is_written;
} Shape;

/* In the order of the kernel's arguments. No two sizes are the same. */
static const Shape shapes[] = {
    {"1D", CL_MEM_OBJECT_IMAGE1D, 13, 0, 0, 0, {CL_RGBA, CL_FLOAT}, 1, 3},
    {"1D array", CL_MEM_OBJECT_IMAGE1D_ARRAY, 11, 0, 0, 6, {CL_RGBA, CL_SIGNED_INT16}, 1, 4},
    {"2D", CL_MEM_OBJECT_IMAGE2D, 17, 9, 0, 0, {CL_BGRA, CL_UNORM_INT8}, 2, 2},
    {"2D, write-only", CL_MEM_OBJECT_IMAGE2D, 8, 19, 0, 0, {CL_RGBA, CL_UNORM_INT8}, 1, 2, true},
    {"2D array", CL_MEM_OBJECT_IMAGE2D_ARRAY, 10, 7, 0, 3, {CL_RGBA, CL_HALF_FLOAT}, 1, 5},
    {"3D", CL_MEM_OBJECT_IMAGE3D, 12, 5, 4, 0, {CL_RGBA, CL_UNSIGNED_INT8}, 1, 1},
};

static Buffer *image_for(Test *t, const Shape *shape)
{
    cl_image_desc description = {shape->type, shape->width, shape->height, shape->depth,
                                 shape->layers};
    size_t pixels =
        (size_t)shape->width * MAX_OF(shape->height, 1) * MAX_OF(shape->depth + shape->layers, 1);
    return image_of_shape(t, shape->format, description,
                          fill(TYPE_UCHAR, pixels * LARGEST_PIXEL, 0),
                          shape->is_written ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY);
}

static Buffer *told_by(Test *t, const char *name)
{
    Kernel *kernel = kernel_of(t, shared_program(t), name);
    Buffer *out = set_output(t, kernel, 0, TYPE_UINT, COUNT_OF(shapes) * SIZES_EACH);
    for (unsigned i = 0; i < COUNT_OF(shapes); i++)
        set_buffer(t, kernel, 1 + i, image_for(t, &shapes[i]));
    launch(t, kernel, (Geometry){.global = RANGE(1), .local = RANGE(1)});
    return out;
}

static void sizes(Test *t, const void *argument)
{
    const Shape *shape = argument;
    Buffer *out = told_by(t, "tell_sizes");
    size_t first = (size_t)(shape - shapes) * SIZES_EACH;
    expect_data_at(t, "The width, height, depth and array size", out, first,
                   UINTS(shape->width, shape->height, shape->depth, shape->layers));
    expect_data_at(t, "get_image_dim", out, first + 4,
                   UINTS(shape->height ? shape->width : 0, shape->height, shape->depth, 0));
}

static void formats(Test *t, const void *unused)
{
    (void)unused;
    Buffer *out = told_by(t, "tell_formats");
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        expect_data_at(t, keep(t, format("The order and type of the image \"%s\"", shapes[i].name)),
                       out, 2 * i, UINTS(shapes[i].order_place, shapes[i].type_place));
}

static void over_a_buffer(Test *t, const void *unused)
{
    (void)unused;
    Shape shape = {"", CL_MEM_OBJECT_IMAGE1D_BUFFER, 29, .format = {CL_RGBA, CL_UNSIGNED_INT8}};
    Kernel *kernel = kernel_of(t, shared_program(t), "tell_of_buffer");
    Buffer *out = set_output(t, kernel, 0, TYPE_UINT, 3);
    set_buffer(t, kernel, 1, image_for(t, &shape));
    launch(t, kernel, (Geometry){.global = RANGE(1), .local = RANGE(1)});
    expect_data(t, "The width, order and type", out, UINTS(shape.width, 1, 1));
}

static void image_queries(Test *t)
{
    require_version(t, 120);
    require_images(t);
    require_that(t, device_number(t, CL_DEVICE_IMAGE3D_MAX_DEPTH, TYPE_SIZE),
                 "The device has no 3D images.");
    t->shared_program = build_program(t, "info_image_queries", "");
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        run_part(t, shapes[i].name, sizes, &shapes[i]);
    run_part(t, "The formats", formats, NULL);
    run_part(t, "1D over a buffer", over_a_buffer, NULL);
}

static const Case cases[] = {
    {"info/images-in-kernels", .asks = "Does a kernel see each image's own sizes and format?",
     .story = "Kernels guard their edges by these functions. A driver passes the answers as hidden "
              "arguments, which are easily mixed up where there are several images.",
     .source = "The specification's image query functions", .rule = RULE_QY_IMAGE,
     .run = image_queries},
};
