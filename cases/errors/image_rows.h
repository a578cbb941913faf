/* Rows for commands on images. The valid command covers 2 x 1 x 1 pixels of a 2D image. */
#pragma once

#include "image_objects.h"
#include "memory_rows.h"

/* clang-format off */

/* `noun` begins each row's name, and `key` is the argument that holds the object. */
#define BUFFER_ROWS(noun, key) \
    {noun " is NULL", {NONE(key)}, {CL_INVALID_MEM_OBJECT}}, \
    {noun " is an image", {OBJECT(key, small_2d_image)}, {CL_INVALID_MEM_OBJECT}}, \
    {noun " is of another context", {OBJECT(key, foreign_buffer)}, {CL_INVALID_CONTEXT}}

#define OUTSIDE_ROW(condition, key, image, origin, x, y, z) \
    {condition, {OBJECT(key, image), SIZES(origin, x, y, z)}, {CL_INVALID_VALUE}}

/* No region fits an image that is none, so that code can be argued for too. The row in which the sum
 * overflows starts in the second line, so that a driver which goes ahead stays inside the image. */
#define IMAGE_ROWS(noun, key, origin) \
    {noun " is NULL", {NONE(key)}, {CL_INVALID_MEM_OBJECT}}, \
    {noun " is a buffer", {OBJECT(key, small_buffer)}, {CL_INVALID_MEM_OBJECT}, \
     .tolerated = {CL_INVALID_VALUE, CL_IMAGE_FORMAT_MISMATCH}}, \
    {noun " is of another context", {OBJECT(key, foreign_image)}, {CL_INVALID_CONTEXT}}, \
    {noun "'s origin is NULL", {NONE(origin)}, {CL_INVALID_VALUE}, .since = 300}, \
    {noun "'s origin plus the region overflows", {SIZES(origin, SIZE_MAX, 1, 0)}, \
     {CL_INVALID_VALUE}}, \
    OUTSIDE_ROW(noun " is 1D, and the region ends past its width", \
                key, small_1d_image, origin, WIDTH - 1, 0, 0), \
    OUTSIDE_ROW(noun " is 1D, and origin[1] is not 0", key, small_1d_image, origin, 0, 1, 0), \
    OUTSIDE_ROW(noun " is 1D, and origin[2] is not 0", key, small_1d_image, origin, 0, 0, 1), \
    OUTSIDE_ROW(noun " is a 1D image buffer, and the region ends past its width", \
                key, small_1d_image_buffer, origin, WIDTH - 1, 0, 0), \
    OUTSIDE_ROW(noun " is a 1D array, and the region ends past its width", \
                key, small_1d_array, origin, WIDTH - 1, 0, 0), \
    OUTSIDE_ROW(noun " is a 1D array, and the region is past its last layer", \
                key, small_1d_array, origin, 0, LAYERS, 0), \
    OUTSIDE_ROW(noun " is a 1D array, and origin[2] is not 0", key, small_1d_array, origin, 0, 0, 1), \
    {noun " is 2D, and the region ends past its width", {SIZES(origin, WIDTH - 1, 0, 0)}, \
     {CL_INVALID_VALUE}}, \
    {noun " is 2D, and the region ends past its height", \
     {SIZES(origin, 0, HEIGHT - 1, 0), SIZES("region", 2, 2, 1)}, {CL_INVALID_VALUE}}, \
    {noun " is 2D, and origin[2] is not 0", {SIZES(origin, 0, 0, 1)}, {CL_INVALID_VALUE}}, \
    OUTSIDE_ROW(noun " is a 2D array, and the region is past its height", \
                key, small_2d_array, origin, 0, HEIGHT, 0), \
    OUTSIDE_ROW(noun " is a 2D array, and the region is past its last layer", \
                key, small_2d_array, origin, 0, 0, LAYERS), \
    OUTSIDE_ROW(noun " is 3D, and the region ends past its width", \
                key, small_3d_image, origin, WIDTH - 1, 0, 0), \
    OUTSIDE_ROW(noun " is 3D, and the region is past its height", \
                key, small_3d_image, origin, 0, HEIGHT, 0), \
    OUTSIDE_ROW(noun " is 3D, and the region is past its depth", \
                key, small_3d_image, origin, 0, 0, DEPTH)

#define IMAGE_REGION_ROWS(key) \
    {"The region is NULL", {NONE("region")}, {CL_INVALID_VALUE}, .since = 300}, \
    {"The region's width is 0", {SIZES("region", 0, 1, 1)}, {CL_INVALID_VALUE}, .since = 200}, \
    {"The region's height is 0", {SIZES("region", 2, 0, 1)}, {CL_INVALID_VALUE}, .since = 200}, \
    {"The region's depth is 0", {SIZES("region", 2, 1, 0)}, {CL_INVALID_VALUE}}, \
    {"An image is 1D, and region[1] is not 1", \
     {OBJECT(key, small_1d_image), SIZES("region", 2, 2, 1)}, {CL_INVALID_VALUE}}, \
    {"An image is a 1D array, and region[2] is not 1", \
     {OBJECT(key, small_1d_array), SIZES("region", 2, 1, 2)}, {CL_INVALID_VALUE}}, \
    {"An image is 2D, and region[2] is not 1", {SIZES("region", 2, 1, 2)}, {CL_INVALID_VALUE}}

#define UNFIT_DEVICE \
    {"The queue's device has no images, or lacks the image's size or format", \
     "Such an image can be made only in a context with a second device, which has what this lacks."}
/* clang-format on */
