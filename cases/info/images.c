#include "subjects.h"

static const QueryRow image_rows[] = {
    {NAMED(CL_IMAGE_WIDTH), ONE_SIZE},
    {NAMED(CL_IMAGE_HEIGHT), ONE_SIZE},
    {NAMED(CL_IMAGE_DEPTH), ONE_SIZE},
    {NAMED(CL_IMAGE_ARRAY_SIZE), ONE_SIZE, 120},
    {NAMED(CL_IMAGE_FORMAT), TWO_UINTS},
    {NAMED(CL_IMAGE_ELEMENT_SIZE), ONE_SIZE},
    {NAMED(CL_IMAGE_ROW_PITCH), ONE_SIZE},
    {NAMED(CL_IMAGE_SLICE_PITCH), ONE_SIZE},
    {NAMED(CL_IMAGE_BUFFER), ONE_HANDLE, 120, .check = answers_null},
    {NAMED(CL_IMAGE_NUM_MIP_LEVELS), ONE_UINT, 120, .check = answers_zero},
    {NAMED(CL_IMAGE_NUM_SAMPLES), ONE_UINT, 120, .check = answers_zero},
};

/* Every device with images has CL_RGBA with CL_UNSIGNED_INT8. */
enum { PIXEL = 4, WIDTH = 7, HEIGHT = 5, LAYERS = 3, ROW = 16 * PIXEL, SLICE = 8 * ROW };

typedef struct {
    const char *name, *function;
    cl_mem_object_type type;
    unsigned height, depth, array_size;
    cl_mem_flags host_flag;
    size_t row_pitch, slice_pitch;
    bool is_over_a_buffer;
} Recipe;

#define USED CL_MEM_USE_HOST_PTR
static const Recipe recipes[] = {
    {"1D", "clCreateImage", CL_MEM_OBJECT_IMAGE1D},
    {"1D over a buffer", "clCreateImage", CL_MEM_OBJECT_IMAGE1D_BUFFER, .is_over_a_buffer = true},
    {"1D array", "clCreateImage", CL_MEM_OBJECT_IMAGE1D_ARRAY, 0, 0, LAYERS},
    {"2D", "clCreateImage", CL_MEM_OBJECT_IMAGE2D, HEIGHT},
    {"2D over a buffer", "clCreateImage", CL_MEM_OBJECT_IMAGE2D, HEIGHT, .is_over_a_buffer = true},
    {"2D array", "clCreateImage", CL_MEM_OBJECT_IMAGE2D_ARRAY, HEIGHT, 0, LAYERS},
    {"3D", "clCreateImage", CL_MEM_OBJECT_IMAGE3D, HEIGHT, LAYERS},
    {"1D array with pitches", "clCreateImage", CL_MEM_OBJECT_IMAGE1D_ARRAY, 0, 0, LAYERS, USED, ROW,
     SLICE},
    {"2D with a pitch", "clCreateImage", CL_MEM_OBJECT_IMAGE2D, HEIGHT, 0, 0, USED, ROW},
    {"2D copied with a pitch", "clCreateImage", CL_MEM_OBJECT_IMAGE2D, HEIGHT, 0, 0,
     CL_MEM_COPY_HOST_PTR, ROW},
    {"2D array with a row pitch", "clCreateImage", CL_MEM_OBJECT_IMAGE2D_ARRAY, HEIGHT, 0, LAYERS,
     USED, ROW},
    {"3D with pitches", "clCreateImage", CL_MEM_OBJECT_IMAGE3D, HEIGHT, LAYERS, 0, USED, ROW,
     SLICE},
    {"By clCreateImage2D", "clCreateImage2D", CL_MEM_OBJECT_IMAGE2D, HEIGHT, 0, 0, USED, ROW},
    {"By clCreateImage3D", "clCreateImage3D", CL_MEM_OBJECT_IMAGE3D, HEIGHT, LAYERS},
    {"With an empty list of properties", "clCreateImageWithProperties", CL_MEM_OBJECT_IMAGE2D,
     HEIGHT},
};

typedef struct {
    Object *image, *store, *host;
    Number row_pitch; /* as given */
} Made;

static Made make(Test *t, const Recipe *recipe)
{
    require_images(t);
    require_call(t, recipe->function);
    if (recipe->depth)
        require_that(t, device_number(t, CL_DEVICE_IMAGE3D_MAX_DEPTH, TYPE_SIZE),
                     "The device has no 3D images.");
    Made made = {.row_pitch = constant(recipe->row_pitch, "as given")};
    if (recipe->is_over_a_buffer && recipe->height) {
        require_extension(t, "cl_khr_image2d_from_buffer");
        Number pixels = device_number(t, CL_DEVICE_IMAGE_PITCH_ALIGNMENT, TYPE_UINT);
        require_that(t, pixels, "The device names no alignment for the rows.");
        made.row_pitch = called(with_operand(t, pixels, "*", ROW), "as given");
    }
    Number bytes = with_operand(t, with_operand(t, made.row_pitch, "*", HEIGHT), "+",
                                (uint64_t)SLICE * LAYERS);
    if (recipe->is_over_a_buffer)
        made.store = call(t, OPENCL("clCreateBuffer", with_number("flags", CL_MEM_READ_WRITE),
                                    with_worked_out(t, "size", bytes)));
    made.host = recipe->host_flag ? host_room(t, TYPE_UCHAR, bytes) : NULL;
    made.image = call(
        t,
        OPENCL(recipe->function, with_number("flags", CL_MEM_READ_ONLY | recipe->host_flag),
               only_if(ends_with(recipe->function, "Properties"), with_properties("properties", 0)),
               with_number("channel_order", CL_RGBA), with_number("channel_type", CL_UNSIGNED_INT8),
               with_number("image_type", recipe->type), with_number("width", WIDTH),
               with_number("height", recipe->height), with_number("depth", recipe->depth),
               with_number("array_size", recipe->array_size),
               with_worked_out(t, "row_pitch", made.row_pitch),
               with_number("slice_pitch", recipe->slice_pitch), with_object("buffer", made.store),
               with_object("data", made.host)));
    return made;
}

static void check_shape(Test *t, const void *argument)
{
    const Recipe *recipe = argument;
    Object *image = make(t, recipe).image;
    expect_answer(t, image, CL_MEM_TYPE, TYPE_UINT, constant(recipe->type, "as given"));
    expect_answer(t, image, CL_IMAGE_WIDTH, TYPE_SIZE, constant(WIDTH, ""));
    expect_answer(t, image, CL_IMAGE_HEIGHT, TYPE_SIZE, constant(recipe->height, ""));
    expect_answer(t, image, CL_IMAGE_DEPTH, TYPE_SIZE, constant(recipe->depth, ""));
    if (device(t)->limits.version >= 120)
        expect_answer(t, image, CL_IMAGE_ARRAY_SIZE, TYPE_SIZE, constant(recipe->array_size, ""));
}

static void check_pitches(Test *t, const void *argument)
{
    const Recipe *recipe = argument;
    Made made = make(t, recipe);
    Number tight = constant((uint64_t)WIDTH * PIXEL, "the width times the size of an element");
    Number row = number_of(t, made.image, CL_IMAGE_ROW_PITCH, TYPE_SIZE);
    Number slice = number_of(t, made.image, CL_IMAGE_SLICE_PITCH, TYPE_SIZE);
    bool has_slices = recipe->depth || recipe->array_size;
    Number rows = with_operand(t, row, "*", MAX_OF(recipe->height, 1));
    expect_number(t, row, IS_AT_LEAST, tight);
    if (!has_slices)
        expect_number(t, slice, IS_EQUAL_TO, constant(0, "as the image has no slices"));
    /* The older texts leave room for a layout of the driver's own. */
    judge_strictly_since(t, 300);
    expect_number(t, row, IS_EQUAL_TO, made.row_pitch.value ? made.row_pitch : tight);
    if (has_slices)
        expect_number(t, slice, IS_EQUAL_TO,
                      recipe->slice_pitch ? constant(recipe->slice_pitch, "as given") : rows);
}

static void check_memory(Test *t, const void *argument)
{
    const Recipe *recipe = argument;
    Made made = make(t, recipe);
    Object *image = made.image;
    expect_handle(t, image, CL_MEM_CONTEXT, the_context(t));
    expect_answer(t, image, CL_MEM_FLAGS, TYPE_ULONG,
                  constant(CL_MEM_READ_ONLY | recipe->host_flag, "as given"));
    size_t pixels =
        (size_t)WIDTH * MAX_OF(recipe->height, 1) * MAX_OF(recipe->depth + recipe->array_size, 1);
    expect_number(t, number_of(t, image, CL_MEM_SIZE, TYPE_SIZE), IS_AT_LEAST,
                  constant(pixels * PIXEL, "what the pixels take"));
    if (device(t)->limits.version < 120)
        return;
    expect_handle(t, image, CL_MEM_HOST_PTR, recipe->host_flag == USED ? made.host : NULL);
    expect_answer(t, image, CL_MEM_OFFSET, TYPE_SIZE, constant(0, ""));
    expect_handle(t, image, CL_IMAGE_BUFFER, made.store);
    if (device(t)->limits.version >= 300)
        expect_properties(t, answer_of(t, image, CL_MEM_PROPERTIES, TYPE_ULONG, 32),
                          (uint64_t[]){0}, ends_with(recipe->function, "Properties"));
    judge_strictly_since(t, 200); /* the text of 1.2 knows only a sub-buffer's parent */
    expect_handle(t, image, CL_MEM_ASSOCIATED_MEMOBJECT, made.store);
}

static void images(Test *t)
{
    for (const Recipe *recipe = recipes; recipe < recipes + COUNT_OF(recipes); recipe++) {
        run_part(t, recipe->name, check_shape, recipe);
        run_part(t, label("%s, its pitches", recipe->name).text, check_pitches, recipe);
        run_part(t, label("%s, its memory", recipe->name).text, check_memory, recipe);
    }
}

typedef struct {
    const char *name;
    cl_image_format format;
    size_t bytes;
} Format;

/* clang-format off */
#define FORMAT(order, type, bytes) {#order ", " #type, {order, type}, bytes}
/* clang-format on */

/* Each order and each type at least once. */
static const Format formats[] = {
    FORMAT(CL_R, CL_UNORM_INT8, 1),
    FORMAT(CL_R, CL_SIGNED_INT16, 2),
    FORMAT(CL_R, CL_FLOAT, 4),
    FORMAT(CL_A, CL_UNORM_INT16, 2),
    FORMAT(CL_INTENSITY, CL_HALF_FLOAT, 2),
    FORMAT(CL_LUMINANCE, CL_FLOAT, 4),
    FORMAT(CL_DEPTH, CL_UNORM_INT16, 2),
    FORMAT(CL_RG, CL_SNORM_INT8, 2),
    FORMAT(CL_RG, CL_UNSIGNED_INT32, 8),
    FORMAT(CL_RA, CL_SNORM_INT16, 4),
    FORMAT(CL_RGB, CL_UNORM_SHORT_565, 2),
    FORMAT(CL_RGB, CL_UNORM_SHORT_555, 2),
    FORMAT(CL_RGB, CL_UNORM_INT_101010, 4),
    FORMAT(CL_RGBA, CL_UNORM_INT_101010_2, 4),
    FORMAT(CL_RGBA, CL_SIGNED_INT8, 4),
    FORMAT(CL_RGBA, CL_UNSIGNED_INT16, 8),
    FORMAT(CL_RGBA, CL_HALF_FLOAT, 8),
    FORMAT(CL_RGBA, CL_SIGNED_INT32, 16),
    FORMAT(CL_BGRA, CL_UNORM_INT8, 4),
    FORMAT(CL_ARGB, CL_UNSIGNED_INT8, 4),
    FORMAT(CL_ABGR, CL_UNORM_INT8, 4),
    FORMAT(CL_sRGBA, CL_UNORM_INT8, 4),
    FORMAT(CL_sBGRA, CL_UNORM_INT8, 4),
};

static void check_format(Test *t, const void *argument)
{
    const Format *row = argument;
    /* More than is needed, so that a driver which errs about the size still reads what is there. */
    Data pixels = fill(TYPE_UCHAR, (size_t)WIDTH * HEIGHT * 32, 0);
    Object *image = image_2d(t, row->format, WIDTH, HEIGHT, pixels);
    Answer format = answer_of(t, image, CL_IMAGE_FORMAT, TYPE_UINT, 2);
    expect_number(t, answer_value(format, 0), IS_EQUAL_TO,
                  constant(row->format.image_channel_order, "the order given"));
    expect_number(t, answer_value(format, 1), IS_EQUAL_TO,
                  constant(row->format.image_channel_data_type, "the type given"));
    expect_answer(t, image, CL_IMAGE_ELEMENT_SIZE, TYPE_SIZE, constant(row->bytes, ""));
}

static void image_formats(Test *t)
{
    require_images(t);
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        run_part(t, formats[i].name, check_format, &formats[i]);
}

static const Case cases[] = {
    QUERY_CASE(clGetImageInfo, image_rows, about_an_image, NOTHING_LEFT_OUT),
    {"info/images", .asks = "Does each type of image tell its shape, its pitches and its memory?",
     .story = "Bindings work out the region and the host array of a transfer from these answers.",
     .source = "The specification's table of queries", .rule = RULE_QY_AS_MADE, .run = images},
    {"info/image-formats", .asks = "Does an image tell its format, and the size of an element?",
     .story = "A driver that stores one format as another must not let that show, and a packed "
              "type holds all of a pixel's channels at once.",
     .source = "The specification's table of queries", .rule = RULE_QY_AS_MADE,
     .run = image_formats},
};
