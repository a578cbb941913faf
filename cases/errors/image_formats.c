#include "memory_objects.h"

static Call valid_query(Test *t)
{
    require_images(t);
    return kept_call(t,
                     OPENCL("clGetSupportedImageFormats", with_constant("flags", CL_MEM_READ_ONLY),
                            with_constant("image_type", CL_MEM_OBJECT_IMAGE2D),
                            with_number("entries", 1024), with_room(TYPE_UINT, 2048)));
}

static const ErrorRow query_rows[] = {
    {"A flag is unknown", {NUMBER("flags", CL_MEM_READ_ONLY | UNKNOWN_FLAG)}, {CL_INVALID_VALUE}},
    /* The text calls the two exclusive where an image is made, and not for this query. */
    {"The flags say read-only and write-only",
     {NUMBER("flags", CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY)},
     {CL_INVALID_VALUE},
     .may_succeed = true},
    {"The type is unknown", {NUMBER("image_type", UNKNOWN_NAME)}, {CL_INVALID_VALUE}},
    {"The type is that of a buffer",
     {NUMBER("image_type", CL_MEM_OBJECT_BUFFER)},
     {CL_INVALID_VALUE}},
    {"The type is that of a pipe", {NUMBER("image_type", CL_MEM_OBJECT_PIPE)}, {CL_INVALID_VALUE}},
    {"There is a list, and its length is 0", {NUMBER("entries", 0)}, {CL_INVALID_VALUE}},
};

static const Case cases[] = {
    ERROR_CASE(clGetSupportedImageFormats, query_rows, valid_query, NOTHING_LEFT_OUT),
};
