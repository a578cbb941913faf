/* Queries of memory objects and samplers. */
#include "../info/subjects.h"

static const ErrorRow memory_rows[] = {ANY_QUERY_ROWS(CL_IMAGE_WIDTH)};

static Call image_query_of_a_buffer(Test *t)
{
    require_images(t);
    return QUESTION(t, small_buffer(t), CL_IMAGE_WIDTH, TYPE_SIZE, 1);
}

static const ErrorRow image_rows[] = {
    ANY_QUERY_ROWS(CL_MEM_SIZE),
    {"The object is a buffer", {{0}}, {CL_INVALID_MEM_OBJECT}, .instead = image_query_of_a_buffer},
    {"The object is a pipe", {OBJECT("object", subject_pipe)}, {CL_INVALID_MEM_OBJECT}},
};

static Call pipe_query_of_a_buffer(Test *t)
{
    return QUESTION(t, small_buffer(t), CL_PIPE_PACKET_SIZE, TYPE_UINT, 1);
}

static const ErrorRow pipe_rows[] = {
    ANY_QUERY_ROWS(CL_MEM_SIZE),
    /* The code is the same on a device without pipes. */
    {"The object is a buffer",
     {{0}},
     {CL_INVALID_MEM_OBJECT},
     .since = 200,
     .instead = pipe_query_of_a_buffer},
    {"The object is an image", {OBJECT("object", subject_image)}, {CL_INVALID_MEM_OBJECT}},
};

static const ErrorRow sampler_rows[] = {ANY_QUERY_ROWS(CL_MEM_CONTEXT)};

static const Case cases[] = {
    ERROR_CASE(clGetMemObjectInfo, memory_rows, about_a_buffer, NOTHING_LEFT_OUT),
    ERROR_CASE(clGetImageInfo, image_rows, about_an_image, NOTHING_LEFT_OUT),
    ERROR_CASE(clGetPipeInfo, pipe_rows, about_a_pipe, NOTHING_LEFT_OUT),
    ERROR_CASE(clGetSamplerInfo, sampler_rows, about_a_sampler, NOTHING_LEFT_OUT),
};
