/* Every type of image, and running one job over the types and formats. */
#pragma once

#include "formats.h"
#include "grids.h"

/* An array's layer is the coordinate after the image's own. */
typedef struct {
    const char *name;
    const char *suffix; /* of its kernels' names */
    cl_mem_object_type type;
    bool is_over_buffer;
    size_t size[AXES];
    size_t origin[AXES], region[AXES]; /* a box that touches no edge */
    size_t small_size[AXES];           /* for kernels */
} Shape;

enum {
    SHAPE_1D,
    SHAPE_1D_BUFFER,
    SHAPE_1D_ARRAY,
    SHAPE_2D,
    SHAPE_2D_BUFFER,
    SHAPE_2D_ARRAY,
    SHAPE_3D
};

/* clang-format off */
static const Shape shapes[] = {
    {"1D", "1d", CL_MEM_OBJECT_IMAGE1D, false,
     {1051, 1, 1}, {5, 0, 0}, {1031, 1, 1}, {9, 1, 1}},
    {"1D buffer", "1d_buffer", CL_MEM_OBJECT_IMAGE1D_BUFFER, true,
     {1049, 1, 1}, {7, 0, 0}, {1033, 1, 1}, {9, 1, 1}},
    {"1D array", "1d_array", CL_MEM_OBJECT_IMAGE1D_ARRAY, false,
     {149, 11, 1}, {3, 2, 0}, {131, 8, 1}, {5, 4, 1}},
    {"2D", "2d", CL_MEM_OBJECT_IMAGE2D, false,
     {47, 37, 1}, {3, 2, 0}, {37, 29, 1}, {5, 4, 1}},
    {"2D from a buffer", "2d", CL_MEM_OBJECT_IMAGE2D, true,
     {43, 41, 1}, {5, 3, 0}, {35, 31, 1}, {5, 4, 1}},
    {"2D array", "2d_array", CL_MEM_OBJECT_IMAGE2D_ARRAY, false,
     {29, 19, 7}, {3, 1, 2}, {21, 17, 3}, {5, 3, 4}},
    {"3D", "3d", CL_MEM_OBJECT_IMAGE3D, false,
     {27, 21, 6}, {5, 2, 1}, {19, 15, 4}, {5, 4, 3}},
};
/* clang-format on */

static inline bool has_slices(const Shape *shape)
{
    return is_image_array(shape->type) || shape->type == CL_MEM_OBJECT_IMAGE3D;
}

static inline void require_shape(Test *t, const Shape *shape)
{
    if (shape->type == CL_MEM_OBJECT_IMAGE3D)
        require_that(t, device_number(t, CL_DEVICE_IMAGE3D_MAX_DEPTH, TYPE_SIZE),
                     "The device has no 3D images.");
    else if (shape != &shapes[SHAPE_2D])
        require_call(t, "clCreateImage");
    if (shape == &shapes[SHAPE_2D_BUFFER] && device(t)->limits.version / 100 != 2)
        require(t, has_extension(t, "cl_khr_image2d_from_buffer"),
                "The device makes no 2D images from buffers.");
}

typedef struct Job Job;
struct Job {
    void (*run)(Test *t, const Job *job);
    bool (*suits)(Test *t, const Job *job); /* which formats; NULL for all */
    const void *variant;
    Program *program;
    cl_mem_flags access; /* 0 for CL_MEM_READ_ONLY, which binds only kernels */
    const Shape *shape;
    Format format;
    bool is_of_depth; /* it takes the depth formats, which the others leave out */
};

static inline cl_mem_flags access_of(const Job *job)
{
    return job->access ? job->access : CL_MEM_READ_ONLY;
}

/* For jobs that compare an image's bytes. */
static inline bool keeps_every_bit(Test *t, const Job *job)
{
    (void)t;
    return !job->format.type->has_undefined_bits;
}

/* The same, where a default run has time for one format only. */
static inline bool has_one_size(Test *t, const Job *job)
{
    return keeps_every_bit(t, job) && (is_thorough(t) || pixel_size(job->format) == 8);
}

static inline void run_with_formats(Test *t, const void *argument)
{
    Job job = *(const Job *)argument;
    Stance stance = t->stance;
    require_shape(t, job.shape);
    Answer list = listed_formats(t, job.shape->type, access_of(&job));
    bool has_run = false;
    for (size_t n = 0; n < FORMAT_COUNT; n++) {
        job.format = nth_format(n);
        bool is_wanted = job.format.order->value == CL_DEPTH
                             ? job.is_of_depth
                             : !job.is_of_depth && (is_thorough(t) || is_typical(job.format));
        if (!is_wanted || !is_listed(list, job.format) || (job.suits && !job.suits(t, &job)))
            continue;
        next_part(t);
        judge_by(t, stance.rule, stance.leniency);
        job.run(t, &job);
        has_run = true;
    }
    require(t, has_run, "The driver lists no format that suits.");
}

/* One part, which tries the typical formats, or in a thorough run all that are listed. */
static inline Status run_on_shape(Test *t, const Shape *shape, const char *variant, Job job)
{
    job.shape = shape;
    Label name = label("%s%s%s", shape->name, *variant ? ", " : "", variant);
    return run_part(t, name.text, run_with_formats, &job);
}

static inline void run_on_each_shape(Test *t, const char *variant, Job job)
{
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        run_on_shape(t, &shapes[i], variant, job);
}

static inline void run_job(Test *t, const void *argument)
{
    const Job *job = argument;
    job->run(t, job);
}

/* A part for each format that is listed for 2D images. */
static inline void run_on_each_format(Test *t, Job job)
{
    job.shape = &shapes[SHAPE_2D];
    Answer list = listed_formats(t, job.shape->type, access_of(&job));
    for (size_t n = 0; n < FORMAT_COUNT; n++) {
        job.format = nth_format(n);
        if (is_listed(list, job.format) && (!job.suits || job.suits(t, &job)))
            run_part(t, format_name(job.format).text, run_job, &job);
    }
}
