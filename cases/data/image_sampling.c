#include "image_kernels.h"

typedef struct {
    const char *name;
    cl_addressing_mode addressing;
    bool is_normalized, is_linear;
    bool is_at_integers, is_between_layers;
} Mode;

static const Mode modes[] = {
    {"whole coordinates, clamped to the edge", CL_ADDRESS_CLAMP_TO_EDGE, .is_at_integers = true},
    {"whole coordinates, with a border", CL_ADDRESS_CLAMP, .is_at_integers = true},
    {"nearest, within the image", CL_ADDRESS_NONE},
    /* data_source_samplers.cl has those from here on, in the same order. */
    {"nearest, clamped to the edge", CL_ADDRESS_CLAMP_TO_EDGE},
    {"nearest, with a border", CL_ADDRESS_CLAMP},
    {"linear, clamped to the edge", CL_ADDRESS_CLAMP_TO_EDGE, false, true},
    {"normalised, nearest, with a border", CL_ADDRESS_CLAMP, true},
    {"normalised, nearest, repeated", CL_ADDRESS_REPEAT, true},
    {"normalised, linear, mirrored", CL_ADDRESS_MIRRORED_REPEAT, true, true},
    /* It lacks these. */
    {"linear, with a border", CL_ADDRESS_CLAMP, false, true},
    {"normalised, nearest, clamped to the edge", CL_ADDRESS_CLAMP_TO_EDGE, true},
    {"normalised, nearest, mirrored", CL_ADDRESS_MIRRORED_REPEAT, true},
    {"normalised, linear, clamped to the edge", CL_ADDRESS_CLAMP_TO_EDGE, true, true},
    {"normalised, linear, with a border", CL_ADDRESS_CLAMP, true, true},
    {"normalised, linear, repeated", CL_ADDRESS_REPEAT, true, true},
};

enum { FIRST_IN_SOURCE = 3, MODES_IN_SOURCE = 6, OUTSIDE = -1 };

static size_t sides_of(const Shape *shape)
{
    return constant_with_value(image_types, shape->type)->size;
}

typedef struct {
    float margin, step; /* in pixels: how far beyond each edge the places go, and how far apart */
} Walk;

/* Where no precision is defined, a place stays a quarter of a pixel from any jump. */
static Walk walk_along(const Mode *mode, float size, bool is_layer)
{
    if (mode->is_at_integers)
        return (Walk){2, 1};
    if (is_layer)
        return mode->is_between_layers ? (Walk){1.5f, 1} : (Walk){1.375f, 0.75f};
    if (mode->is_normalized)
        return (Walk){size + 1.25f, mode->is_linear ? 1.3f : 1.5f};
    return (Walk){mode->addressing == CL_ADDRESS_NONE ? 0 : 1.5f, 0.75f};
}

static Places places_for(const Shape *shape, const Mode *mode)
{
    Places places = every_pixel(shape->small_size);
    for (size_t axis = 0; axis < sides_of(shape) + is_image_array(shape->type); axis++) {
        float size = (float)shape->small_size[axis];
        Walk walk = walk_along(mode, size, axis == sides_of(shape));
        places.first[axis] = -walk.margin;
        places.step[axis] = walk.step;
        places.count[axis] = (size_t)ceilf((size + 2 * walk.margin) / walk.step);
    }
    return places;
}

static int addressed(cl_addressing_mode addressing, int index, int size)
{
    int in_two = (index % (2 * size) + 2 * size) % (2 * size);
    switch (addressing) {
    case CL_ADDRESS_CLAMP_TO_EDGE:
        return MIN_OF(MAX_OF(index, 0), size - 1);
    case CL_ADDRESS_REPEAT:
        return in_two % size;
    case CL_ADDRESS_MIRRORED_REPEAT:
        return in_two < size ? in_two : 2 * size - 1 - in_two;
    default:
        return index >= 0 && index < size ? index : OUTSIDE;
    }
}

/* Adds up the eight pixels around a place. The nearest filter gives one of them all the weight. */
static void sample(const Job *job, const Palette *palette, const double *place, double *colour)
{
    const Mode *mode = job->variant;
    const double border[COMPONENTS] = {0, 0, 0, border_alpha(job->format)};
    for (int neighbour = 0; neighbour < 1 << AXES; neighbour++) {
        double weight = 1;
        int pixel = 0;
        for (size_t axis = AXES; axis--;) {
            bool is_side = axis < sides_of(job->shape), is_blended = is_side && mode->is_linear;
            double at = is_side ? place[axis] - (is_blended ? 0.5 : 0) : rint(place[axis]);
            double share = is_blended ? at - floor(at) : 0;
            int is_next = neighbour >> axis & 1, size = (int)job->shape->small_size[axis];
            int index = addressed(is_side ? mode->addressing : CL_ADDRESS_CLAMP_TO_EDGE,
                                  (int)floor(at) + is_next, size);
            weight *= is_next ? share : 1 - share;
            pixel = pixel == OUTSIDE || index == OUTSIDE ? OUTSIDE : pixel * size + index;
        }
        for (size_t c = 0; c < COMPONENTS; c++)
            colour[c] +=
                weight * (pixel == OUTSIDE ? border : palette->colours[pixel % PALETTE_PIXELS])[c];
    }
}

/* Sets the rule, and gives the places as the kernel takes them. */
static Places prepare(Test *t, const Job *job)
{
    const Mode *mode = job->variant;
    if (mode->addressing == CL_ADDRESS_MIRRORED_REPEAT)
        require_version(t, 110);
    if (mode->is_between_layers) /* revisions of OpenCL 1.2 differ on ties */
        require_version(t, 200);
    if (mode->is_normalized || mode->is_linear)
        judge_by(t, RULE_IM_FILTER, LOOSELY);
    Places places = places_for(job->shape, mode);
    for (size_t axis = 0; mode->is_normalized && axis < sides_of(job->shape); axis++) {
        places.first[axis] /= (float)job->shape->small_size[axis];
        places.step[axis] /= (float)job->shape->small_size[axis];
    }
    return places;
}

static void expect_samples(Test *t, const Job *job, const Palette *palette, Buffer *seen)
{
    const Mode *mode = job->variant;
    Places places = places_for(job->shape, mode);
    size_t count = volume(places.count);
    double *colours = scratch(t, count * sizeof(double[COMPONENTS]));
    for (size_t i = 0; i < count; i++) {
        double place[AXES];
        for (size_t axis = 0, rest = i; axis < AXES; rest /= places.count[axis++])
            place[axis] =
                places.first[axis] + places.step[axis] * (double)(rest % places.count[axis]);
        sample(job, palette, place, colours + COMPONENTS * i);
    }
    Data expected = colour_data(t, job->format, colours, count);
    expected.tolerance =
        mode->is_linear ? (Tolerance){.absolute = 0.05} : reading_tolerance(job->format);
    expect_data(t, in_format(job, "The samples").text, seen, expected);
}

static void sample_with(Test *t, const Job *job, Buffer *with_sampler, Places places)
{
    const Mode *mode = job->variant;
    Palette *palette = palette_of(t, job->format, FOR_READING);
    expect_samples(t, job, palette,
                   read_image_at(t, job, palette_image(t, job, palette), with_sampler,
                                 mode->is_at_integers ? AT_INTEGERS : AT_FLOATS, places));
}

static void sample_by_argument(Test *t, const Job *job)
{
    const Mode *mode = job->variant;
    Places places = prepare(t, job);
    cl_filter_mode filter = mode->is_linear ? CL_FILTER_LINEAR : CL_FILTER_NEAREST;
    sample_with(t, job, sampler(t, mode->is_normalized, mode->addressing, filter), places);
}

static void sample_by_properties(Test *t, const Job *job)
{
    Places places = prepare(t, job);
    Argument properties = with_properties("properties", CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR,
                                          CL_SAMPLER_ADDRESSING_MODE, CL_ADDRESS_REPEAT, 0);
    sample_with(t, job, call(t, OPENCL("clCreateSamplerWithProperties", properties)), places);
}

static void sample_by_source(Test *t, const Job *job)
{
    Places places = prepare(t, job);
    Palette *palette = palette_of(t, job->format, FOR_READING);
    Kernel *kernel = kernel_of(t, job->program, "read_by_source_samplers");
    set_buffer(t, kernel, 3, palette_image(t, job, palette).object);
    set_buffer(t, kernel, 4, palette_image(t, job, palette).object);
    uint32_t choice = (uint32_t)((const Mode *)job->variant - &modes[FIRST_IN_SOURCE]);
    expect_samples(t, job, palette, read_places(t, kernel, places, UINTS(choice)));
}

/* Integers cannot be filtered, nor can floats in the embedded profile. */
static bool suits_mode(Test *t, const Job *job)
{
    const Mode *mode = job->variant;
    if (mode->is_linear)
        return is_normalized(job->format);
    return is_thorough(t) || pixel_size(job->format) == 4 ||
           (mode->addressing == CL_ADDRESS_CLAMP && !mode->is_normalized &&
            pixel_size(job->format) == (mode->is_at_integers ? 1 : 8));
}

static bool is_read_as_float(Test *t, const Job *job)
{
    return job->format.type->reading == AS_FLOAT && suits_mode(t, job);
}

static void as_arguments(Test *t)
{
    static const Mode ties = {"halfway between layers", CL_ADDRESS_CLAMP,
                              .is_between_layers = true};
    static const Mode by_properties = {"made from properties", CL_ADDRESS_REPEAT, true, true};
    require_images(t);
    Program *program = build_program(t, "data_read_images", "");
    for (const Shape *shape = shapes; shape < shapes + COUNT_OF(shapes); shape++) {
        for (size_t i = 0; i < COUNT_OF(modes) && !shape->is_over_buffer; i++)
            run_on_shape(t, shape, modes[i].name,
                         (Job){sample_by_argument, suits_mode, &modes[i], program});
        if (is_image_array(shape->type))
            run_on_shape(t, shape, ties.name,
                         (Job){sample_by_argument, suits_mode, &ties, program});
    }
    run_on_shape(t, &shapes[SHAPE_2D], by_properties.name,
                 (Job){sample_by_properties, suits_mode, &by_properties, program});
}

static void in_source(Test *t)
{
    require_images(t);
    require(t, device(t)->c_version >= 110, "Mirroring needs OpenCL C 1.1.");
    Program *program = build_program(t, "data_source_samplers", "");
    for (size_t i = FIRST_IN_SOURCE; i < FIRST_IN_SOURCE + MODES_IN_SOURCE; i++)
        run_on_shape(t, &shapes[SHAPE_2D], modes[i].name,
                     (Job){sample_by_source, is_read_as_float, &modes[i], program});
}

static const Case cases[] = {
    {"data/sampler-arguments",
     .asks = "Does each kind of sampler find the right pixels in and around each type of image?",
     .story = "Where no hardware samples, the driver spells out every mode for every type. The "
              "mistakes lie at the edges, and in the layers of an array.",
     .source = "The specification", .rule = RULE_IM_SAMPLE, .run = as_arguments},
    {"data/samplers-in-source",
     .asks = "Do samplers that a program declares act as they are written?",
     .story = "The compiler encodes these, and not the runtime. The two must agree on every bit.",
     .source = "The specification", .rule = RULE_IM_SAMPLE, .run = in_source},
};
