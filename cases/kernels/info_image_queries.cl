/* Ten values for each image: what the query functions say of it, and 0 where none applies. The
 * format is given by its place in a list, since the CLK_ constants need not be the host's. */

uint order_of(int order)
{
    return order == CLK_RGBA ? 1 : order == CLK_BGRA ? 2 : 0;
}

uint type_of(int type)
{
    return type == CLK_UNSIGNED_INT8  ? 1
           : type == CLK_UNORM_INT8   ? 2
           : type == CLK_FLOAT        ? 3
           : type == CLK_SIGNED_INT16 ? 4
           : type == CLK_HALF_FLOAT   ? 5
                                      : 0;
}

#define TELL(out, image, height, depth, layers, sides) \
    vstore4((uint4)(get_image_width(image), height, depth, (uint)(layers)), 0, out); \
    vstore4(as_uint4(sides), 1, out); \
    (out)[8] = order_of(get_image_channel_order(image)); \
    (out)[9] = type_of(get_image_channel_data_type(image))

kernel void info_image_queries(global uint *out, read_only image1d_t line,
                               read_only image1d_buffer_t over_buffer,
                               read_only image1d_array_t lines, read_only image2d_t plane,
                               write_only image2d_t written, read_only image2d_array_t planes,
                               read_only image3d_t volume)
{
    TELL(out, line, 0, 0, 0, (int4)0);
    TELL(out + 10, over_buffer, 0, 0, 0, (int4)0);
    TELL(out + 20, lines, 0, 0, get_image_array_size(lines), (int4)0);
    TELL(out + 30, plane, get_image_height(plane), 0, 0, (int4)(get_image_dim(plane), 0, 0));
    TELL(out + 40, written, get_image_height(written), 0, 0, (int4)(get_image_dim(written), 0, 0));
    TELL(out + 50, planes, get_image_height(planes), 0, get_image_array_size(planes),
         (int4)(get_image_dim(planes), 0, 0));
    TELL(out + 60, volume, get_image_height(volume), get_image_depth(volume), 0,
         get_image_dim(volume));
}
