#include "harness/renewal.h"
#include "images.h"

static void copy_pixels(Test *t, Image target, const size_t *to, Image source, const size_t *from,
                        const size_t *region)
{
    call(t, OPENCL("clEnqueueCopyImage", with_object("object", source.object),
                   with_object("target", target.object), with_triple("from", from),
                   with_triple("to", to), with_triple("region", region)));
    copy_box(target.pixels, to, source.pixels, from, region);
}

typedef struct {
    const Shape *target;
    bool *is_under_way; /* the driver has accepted a copy */
} Pair;

static void copy_to_another(Test *t, const Job *job)
{
    const Pair *pair = job->variant;
    Job other = *job;
    const Shape *from = job->shape, *to = other.shape = pair->target;
    require_shape(t, to);
    if (!is_listed(listed_formats(t, to->type, access_of(job)), job->format)) {
        require(t, is_thorough(t), "The driver does not list the format for both types.");
        return;
    }
    size_t region[AXES], origin[AXES];
    for (size_t axis = 0; axis < AXES; axis++) {
        region[axis] = MIN_OF(from->region[axis], to->region[axis]);
        origin[axis] = to->size[axis] - region[axis]; /* up to the far edges */
    }
    /* The text does not say that layers may become rows. */
    if ((from->type == CL_MEM_OBJECT_IMAGE1D_ARRAY) != (to->type == CL_MEM_OBJECT_IMAGE1D_ARRAY))
        region[1] = 1;
    Image source = old_image(t, job);
    Image target = image_holding(t, &other, to->size, new_bytes(bytes_of_box(job, to->size)));
    copy_pixels(t, target, origin, source, from->origin, region);
    *pair->is_under_way = true;
    expect_image(t, job, target);
}

/* A default run gives every size of pixel to the copies between images of one type. */
static bool suits_pair(Test *t, const Job *job)
{
    const Pair *pair = job->variant;
    return pair->target == job->shape ? keeps_every_bit(t, job) : has_one_size(t, job);
}

static void copies_between(Test *t)
{
    require_images(t);
    for (const Shape *from = shapes; from < shapes + COUNT_OF(shapes); from++)
        for (const Shape *to = shapes; to < shapes + COUNT_OF(shapes); to++) {
            bool is_under_way = false;
            Job job = {copy_to_another, suits_pair, &(Pair){to, &is_under_way}};
            /* Pixels that miss their place may have hit the driver's own memory. */
            if (run_on_shape(t, from, label("to %s", to->name).text, job) == STATUS_FAIL &&
                is_under_way)
                go_on_in_new_process(t);
        }
}

/* The boxes touch along one axis, and overlap along the others. */
static void copy_along_axis(Test *t, const Job *job)
{
    size_t axis = *(const size_t *)job->variant, first[AXES], second[AXES], region[AXES];
    for (size_t i = 0; i < AXES; i++) {
        region[i] = i == axis ? (job->shape->size[i] - 1) / 2 : job->shape->region[i];
        first[i] = i == axis ? 1 : job->shape->origin[i];
        second[i] = i == axis ? 1 + region[i] : 0;
    }
    Image image = old_image(t, job);
    copy_pixels(t, image, second, image, first, region);
    first[axis] = 0;
    copy_pixels(t, image, first, image, second, region);
    expect_image(t, job, image);
}

static void copies_within(Test *t)
{
    require_images(t);
    for (const Shape *shape = shapes; shape < shapes + COUNT_OF(shapes); shape++)
        for (size_t axis = 0; axis < AXES && shape->size[axis] > 1; axis++) {
            bool is_layer = is_image_array(shape->type) &&
                            axis == constant_with_value(image_types, shape->type)->size;
            run_on_shape(t, shape,
                         is_layer ? "between layers" : label("along %c", "xyz"[axis]).text,
                         (Job){copy_along_axis, has_one_size, &axis});
        }
}

/* A buffer has room after the pixels, so that a driver which takes its offset for pixels, and not
 * bytes, still writes within it. */
enum { OFFSET = 48, LARGEST_PIXEL = 16 };

static void to_and_from_buffer(Test *t, const Job *job)
{
    const Shape *shape = job->shape;
    Image image = old_image(t, job);
    Data data = new_bytes(bytes_of_box(job, shape->region) + (size_t)OFFSET * LARGEST_PIXEL);
    Buffer *other = buffer(t, data);
    Grid whole = tight_grid(t, data, pixel_size(job->format), shape->region), box = whole;
    box.bytes += OFFSET;
    if (*(const bool *)job->variant) {
        call(t, OPENCL("clEnqueueCopyImageToBuffer", with_object("object", image.object),
                       with_object("target", other), with_triple("from", shape->origin),
                       with_triple("region", shape->region), with_number("target_offset", OFFSET)));
        copy_box(box, corner, image.pixels, shape->origin, shape->region);
        expect_grid(t, in_format(job, "The buffer").text, other, whole);
    } else {
        call(t, OPENCL("clEnqueueCopyBufferToImage", with_object("object", other),
                       with_object("target", image.object), with_number("offset", OFFSET),
                       with_triple("to", shape->origin), with_triple("region", shape->region)));
        copy_box(image.pixels, shape->origin, box, corner, shape->region);
        expect_image(t, job, image);
    }
}

static void with_a_sub_buffer(Test *t, const Job *job)
{
    const Shape *shape = job->shape;
    size_t origin = sub_buffer_origin(t), bytes = bytes_of_box(job, shape->region);
    Data data = new_bytes(bytes + (origin + OFFSET) * LARGEST_PIXEL);
    Buffer *parent = buffer(t, data), *part = sub_buffer(t, parent, origin, OFFSET + bytes);
    Grid whole = tight_grid(t, data, pixel_size(job->format), shape->region), box = whole;
    box.bytes += origin + OFFSET;
    Image image = old_image(t, job);
    call(t, OPENCL("clEnqueueCopyBufferToImage", with_object("object", part),
                   with_object("target", image.object), with_number("offset", OFFSET),
                   with_triple("to", shape->origin), with_triple("region", shape->region)));
    copy_box(image.pixels, shape->origin, box, corner, shape->region);
    expect_image(t, job, image);
    call(t, OPENCL("clEnqueueCopyImageToBuffer", with_object("object", image.object),
                   with_object("target", part), with_triple("from", corner),
                   with_triple("region", shape->region), with_number("target_offset", OFFSET)));
    copy_box(box, corner, image.pixels, corner, shape->region);
    expect_grid(t, in_format(job, "The parent").text, parent, whole);
}

static void copies_with_buffers(Test *t)
{
    require_images(t);
    run_on_each_shape(t, "to a buffer", (Job){to_and_from_buffer, keeps_every_bit, &(bool){true}});
    run_on_each_shape(t, "from a buffer",
                      (Job){to_and_from_buffer, keeps_every_bit, &(bool){false}});
    run_on_each_shape(t, "from and to a sub-buffer", (Job){with_a_sub_buffer, has_one_size});
}

static const Case cases[] = {
    {"data/image-copy-between-types",
     .asks = "Can a box be copied between images of any two types?",
     .story = "Drivers keep each type in its own way, so every pair may take its own path.",
     .source = "The specification", .rule = RULE_IM_TRANSFER, .run = copies_between},
    {"data/image-copy-within", .asks = "Can a box be copied to the pixels beside it in one image?",
     .story = "A driver's test for overlap forgot the layers of an array, and refused a copy from "
              "some of them to others.",
     .source = "Near to Khronos CTS, 2021: https://github.com/KhronosGroup/OpenCL-CTS/issues/1257",
     .rule = RULE_IM_TRANSFER, .run = copies_within},
    {"data/image-copy-with-buffers",
     .asks = "Can a box be copied between each type of image and the middle of a buffer?",
     .story =
         "The buffer's offset counts bytes and the image's origin pixels, and a sub-buffer adds "
         "an origin of its own.",
     .source = "The specification", .rule = RULE_IM_TRANSFER, .run = copies_with_buffers},
};
