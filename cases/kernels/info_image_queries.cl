#define IMAGES \
    read_only image1d_t line, read_only image1d_array_t lines, read_only image2d_t plane, \
    write_only image2d_t written, read_only image2d_array_t planes, read_only image3d_t volume

/* Eight values for each image, with 0 where no function applies. */

#define TELL_FOUR(a, b, c, d) *out++ = a; *out++ = b; *out++ = c; *out++ = d
#define TELL_SIDES(image) TELL_FOUR(get_image_dim(image).x, get_image_dim(image).y, 0, 0)

kernel void tell_sizes(global uint *out, IMAGES)
{
    TELL_FOUR(get_image_width(line), 0, 0, 0);
    TELL_FOUR(0, 0, 0, 0);
    TELL_FOUR(get_image_width(lines), 0, 0, get_image_array_size(lines));
    TELL_FOUR(0, 0, 0, 0);
    TELL_FOUR(get_image_width(plane), get_image_height(plane), 0, 0);
    TELL_SIDES(plane);
    TELL_FOUR(get_image_width(written), get_image_height(written), 0, 0);
    TELL_SIDES(written);
    TELL_FOUR(get_image_width(planes), get_image_height(planes), 0, get_image_array_size(planes));
    TELL_SIDES(planes);
    TELL_FOUR(get_image_width(volume), get_image_height(volume), get_image_depth(volume), 0);
    int4 sides = get_image_dim(volume);
    TELL_FOUR(sides.x, sides.y, sides.z, sides.w);
}

/* A format is told by its places in these lists, since the CLK_ constants need not be the host's. */

uint place_of_order(int order)
{
    return order == CLK_RGBA ? 1 : order == CLK_BGRA ? 2 : 0;
}

uint place_of_type(int type)
{
    return type == CLK_UNSIGNED_INT8  ? 1
           : type == CLK_UNORM_INT8   ? 2
           : type == CLK_FLOAT        ? 3
           : type == CLK_SIGNED_INT16 ? 4
           : type == CLK_HALF_FLOAT   ? 5
                                      : 0;
}

#define TELL_FORMAT(image) \
    *out++ = place_of_order(get_image_channel_order(image)); \
    *out++ = place_of_type(get_image_channel_data_type(image))

kernel void tell_formats(global uint *out, IMAGES)
{
    TELL_FORMAT(line);
    TELL_FORMAT(lines);
    TELL_FORMAT(plane);
    TELL_FORMAT(written);
    TELL_FORMAT(planes);
    TELL_FORMAT(volume);
}

/* Apart from the others, as some drivers lack every function for this type. */
kernel void tell_of_buffer(global uint *out, read_only image1d_buffer_t over_buffer)
{
    *out++ = get_image_width(over_buffer);
    TELL_FORMAT(over_buffer);
}
