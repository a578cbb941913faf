/* Launching the kernels of data_read_images.cl and data_write_images.cl. */
#pragma once

#include "images.h"
#include "palettes.h"

/* The kernels have the same numbers. */
typedef enum { AT_INTEGERS, AT_FLOATS, WITHOUT_SAMPLER } Lookup;

/* Work-item (x, y, z) reads at first + step * (x, y, z). */
typedef struct {
    float first[4], step[4];
    size_t count[AXES];
} Places;

static inline Places every_pixel(const size_t *size)
{
    return (Places){{0}, {1, 1, 1}, {size[0], size[1], size[2]}};
}

/* `action` is the start of the kernel's name. */
static inline Kernel *image_kernel(Test *t, const Job *job, const char *action)
{
    const Shape *shape = job->shape;
    bool is_3d = shape->type == CL_MEM_OBJECT_IMAGE3D, writes = !equal(action, "read");
    require(t, device(t)->c_version >= 120 || is_3d || shape->type == CL_MEM_OBJECT_IMAGE2D,
            "It needs OpenCL C 1.2.");
    require(t, !device(t)->is_embedded || !(is_3d || (writes && shape == &shapes[SHAPE_2D_ARRAY])),
            "It is optional in the embedded profile.");
    if (is_3d && writes)
        require_extension(t, "cl_khr_3d_image_writes");
    return kernel_of(t, job->program, label("%s_%s", action, shape->suffix).text);
}

/* Groups of one fit every device, and a driver that compiles for each size does so once. */
static inline void launch_over(Test *t, Kernel *kernel, const size_t *count)
{
    launch(t, kernel, (Geometry){RANGE(count[0], count[1], count[2]), RANGE(1, 1, 1)});
}

/* Sets the arguments that all reading kernels start with. Returns the colours. */
static inline Buffer *read_places(Test *t, Kernel *kernel, Places places, Data how)
{
    float walk[8];
    memcpy(walk, places.first, sizeof places.first);
    memcpy(walk + 4, places.step, sizeof places.step);
    Buffer *colours = set_output(t, kernel, 0, TYPE_UINT, COMPONENTS * volume(places.count));
    set_value(t, kernel, 1, values(TYPE_FLOAT, COUNT_OF(walk), walk));
    set_value(t, kernel, 2, how);
    launch_over(t, kernel, places.count);
    return colours;
}

/* A read without a sampler still needs one for the kernel's argument. */
static inline Buffer *read_image_at(Test *t, const Job *job, Image image, Buffer *with_sampler,
                                    Lookup lookup, Places places)
{
    Kernel *kernel = image_kernel(t, job, "read");
    set_buffer(t, kernel, 3, image.object);
    set_buffer(t, kernel, 4, with_sampler);
    return read_places(t, kernel, places, UINTS(job->format.type->reading, lookup));
}

/* Writes the colours over and over, into every pixel. */
static inline void write_colours(Test *t, const Job *job, Image image, Data colours)
{
    Kernel *kernel = image_kernel(t, job, "write");
    const uint64_t *size = image.object->region.size;
    set_buffer(t, kernel, 0, buffer(t, colours));
    set_value(t, kernel, 1,
              UINTS(job->format.type->reading, (uint32_t)(colours.count / COMPONENTS)));
    set_buffer(t, kernel, 2, image.object);
    launch_over(t, kernel, (size_t[]){(size_t)size[0], (size_t)size[1], (size_t)size[2]});
}

static inline Image palette_image(Test *t, const Job *job, const Palette *palette)
{
    const size_t *size = job->shape->small_size;
    return image_holding(t, job, size, stored_pixels(job->format, palette, volume(size)));
}
