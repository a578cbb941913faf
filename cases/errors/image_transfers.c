/* Reading, writing, filling and mapping a region of an image. */
#include "image_rows.h"

/* clang-format off */
#define ONE_IMAGE_ROWS \
    IMAGE_ROWS("The image", "object", "origin"), \
    IMAGE_REGION_ROWS("object"), \
    {"The image is 3D, and the region ends past its depth", \
     {OBJECT("object", small_3d_image), SIZES("origin", 0, 0, DEPTH - 1), SIZES("region", 2, 1, 2)}, \
     {CL_INVALID_VALUE}}, \
    WAIT_LIST_ROWS

#define TRANSFER_ROWS(pointer) \
    ONE_IMAGE_ROWS, \
    {"The image is 1D, and there is a slice pitch", \
     {OBJECT("object", small_1d_image), NUMBER("slice_pitch", SLICE_BYTES)}, {CL_INVALID_VALUE}, \
     .since = 300}, \
    {"The image is 2D, and there is a slice pitch", {NUMBER("slice_pitch", SLICE_BYTES)}, \
     {CL_INVALID_VALUE}, .since = 300}, \
    {"The pointer is NULL", {NONE(pointer)}, {CL_INVALID_VALUE}}
/* clang-format on */

static Call command(Test *t, const char *name, Argument more)
{
    return kept_call(t, OPENCL(name, with_object("object", small_2d_image(t)),
                               with_sizes("origin", RANGE(0, 0, 0)),
                               with_sizes("region", RANGE(2, 1, 1)), more));
}

static Call blocking_command(Test *t, const char *name, Argument more)
{
    Call request = command(t, name, more);
    change_argument(t, &request, with_flag("blocking", true));
    return request;
}

static Call valid_read(Test *t)
{
    return blocking_command(t, "clEnqueueReadImage", with_object("room", host_bytes(t)));
}

static Call valid_write(Test *t)
{
    return blocking_command(t, "clEnqueueWriteImage", with_object("data", host_bytes(t)));
}

static const ErrorRow read_rows[] = {TRANSFER_ROWS("room"), HOST_READ_ROWS(image),
                                     FAILED_EVENT_ROW};
static const ErrorRow write_rows[] = {TRANSFER_ROWS("data"), HOST_WRITE_ROWS(image),
                                      FAILED_EVENT_ROW};

static Call valid_fill(Test *t)
{
    return command(t, "clEnqueueFillImage", with_data("colour", fill(TYPE_FLOAT, 4, 0)));
}

static const ErrorRow fill_rows[] = {
    ONE_IMAGE_ROWS,
    {"The colour is NULL", {NONE("colour")}, {CL_INVALID_VALUE}},
};

static Call valid_map(Test *t)
{
    Call request =
        blocking_command(t, "clEnqueueMapImage", with_constant("map_flags", CL_MAP_READ));
    change_argument(t, &request,
                    with_object("row_pitch", host_room(t, TYPE_SIZE, constant(1, ""))));
    change_argument(t, &request,
                    with_object("slice_pitch", host_room(t, TYPE_SIZE, constant(1, ""))));
    return request;
}

static const ErrorRow map_rows[] = {
    ONE_IMAGE_ROWS,
    MAP_FLAG_ROWS,
    HOST_MAP_ROWS(image),
    {"The place for the row pitch is NULL", {NONE("row_pitch")}, {CL_INVALID_VALUE}},
    {"The image is a 1D array, and the place for the slice pitch is NULL",
     {OBJECT("object", small_1d_array), NONE("slice_pitch")},
     {CL_INVALID_VALUE}},
    {"The image is a 2D array, and the place for the slice pitch is NULL",
     {OBJECT("object", small_2d_array), NONE("slice_pitch")},
     {CL_INVALID_VALUE}},
    {"The image is 3D, and the place for the slice pitch is NULL",
     {OBJECT("object", small_3d_image), NONE("slice_pitch")},
     {CL_INVALID_VALUE}},
    FAILED_EVENT_ROW,
};

static const LeftOut left_out[] = {UNFIT_DEVICE, NO_STORE};
static const LeftOut map_left_out[] = {UNFIT_DEVICE, NO_STORE, NO_MAPPING};

static const Case cases[] = {
    ERROR_CASE(clEnqueueReadImage, read_rows, valid_read, LEAVING_OUT(left_out)),
    ERROR_CASE(clEnqueueWriteImage, write_rows, valid_write, LEAVING_OUT(left_out)),
    ERROR_CASE(clEnqueueFillImage, fill_rows, valid_fill, LEAVING_OUT(left_out)),
    ERROR_CASE(clEnqueueMapImage, map_rows, SUBJECT(valid_map, .after_success = unmap_again),
               LEAVING_OUT(map_left_out)),
};
