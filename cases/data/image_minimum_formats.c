#include "images.h"

static bool is_mandatory(Test *t, const Job *job)
{
    cl_channel_order order = job->format.order->value;
    cl_channel_type type = job->format.type->value;
    bool is_snorm = type == CL_SNORM_INT8 || type == CL_SNORM_INT16;
    if (*job->format.type->packed_bits)
        return false;
    if (job->access == CL_MEM_KERNEL_READ_AND_WRITE)
        return (order == CL_R || order == CL_RGBA) && !is_snorm && type != CL_UNORM_INT16;
    if (order == CL_RGBA && !is_snorm)
        return true;
    if (device(t)->is_embedded)
        return false;
    if (order == CL_BGRA)
        return type == CL_UNORM_INT8;
    if (device(t)->limits.version / 100 != 2)
        return false;
    if (order == CL_DEPTH)
        return (type == CL_UNORM_INT16 || type == CL_FLOAT) &&
               (job->shape == &shapes[SHAPE_2D] || job->shape == &shapes[SHAPE_2D_ARRAY]);
    if (order == CL_sRGBA)
        return type == CL_UNORM_INT8 && job->access == CL_MEM_READ_ONLY &&
               !job->shape->is_over_buffer;
    return order == CL_R || order == CL_RG || order == CL_RGBA;
}

static void lists_the_minimum(Test *t, const void *argument)
{
    Job job = *(const Job *)argument;
    require_shape(t, job.shape);
    if (job.access != CL_MEM_READ_ONLY && job.shape->type == CL_MEM_OBJECT_IMAGE3D)
        require_extension(t, "cl_khr_3d_image_writes");
    if (job.access != CL_MEM_READ_ONLY && job.shape->type == CL_MEM_OBJECT_IMAGE2D_ARRAY &&
        device(t)->is_embedded)
        require_extension(t, "cles_khr_2d_image_array_writes");
    if (job.access == CL_MEM_KERNEL_READ_AND_WRITE) {
        require(t, !device(t)->is_embedded, "The embedded profile has no such list.");
        require_version(t, 200);
        require_that(t, device_number(t, CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, TYPE_UINT),
                     "The device has no read_write images.");
    }
    Answer list = listed_formats(t, job.shape->type, job.access);
    size_t count = 0;
    for (size_t n = 0; n < FORMAT_COUNT; n++) {
        job.format = nth_format(n);
        if (!is_mandatory(t, &job))
            continue;
        count++;
        if (is_listed(list, job.format))
            continue;
        /* Unlike a gap in the list, a refusal is something that a reproducer can show. */
        old_image(t, &job);
        note(t, "%s is not listed, though such an image can be made.",
             format_name(job.format).text);
    }
    expect_number(t, answer_size(list), IS_AT_LEAST, constant(count, "the mandatory formats"));
}

static void minimum_formats(Test *t)
{
    static const struct {
        const char *name;
        cl_mem_flags flags;
    } accesses[] = {{"read_only", CL_MEM_READ_ONLY},
                    {"write_only", CL_MEM_WRITE_ONLY},
                    {"read_write", CL_MEM_KERNEL_READ_AND_WRITE}};
    require_images(t);
    for (const Shape *shape = shapes; shape < shapes + COUNT_OF(shapes); shape++)
        for (size_t i = 0; i < COUNT_OF(accesses) && shape != &shapes[SHAPE_2D_BUFFER]; i++)
            run_part(t, label("%s, %s", shape->name, accesses[i].name).text, lists_the_minimum,
                     &(Job){.access = accesses[i].flags, .shape = shape});
}

static const Case cases[] = {
    {"data/image-minimum-formats",
     .asks = "Are the mandatory formats listed for each type of image?",
     .story = "Programs use these formats without asking, and have nothing to fall back on.",
     .source = "The specification", .rule = RULE_IM_MINIMUM_FORMATS, .run = minimum_formats},
};
