#include "subjects.h"

static void is_the_packet_size(Test *t, Asked asked)
{
    expect_number(t, asked.value, IS_EQUAL_TO, constant(PACKET_BYTES, "as given"));
}

static void is_the_number_of_packets(Test *t, Asked asked)
{
    expect_number(t, asked.value, IS_EQUAL_TO, constant(PACKETS, "as given"));
}

static const QueryRow pipe_rows[] = {
    {NAMED(CL_PIPE_PACKET_SIZE), ONE_UINT, 200, .check = is_the_packet_size},
    {NAMED(CL_PIPE_MAX_PACKETS), ONE_UINT, 200, .check = is_the_number_of_packets},
    {NAMED(CL_PIPE_PROPERTIES), SOME_SIZES, 300, .check = answers_nothing},
};

static void pipe_as_memory(Test *t)
{
    Object *pipe = subject_pipe(t);
    expect_answer(t, pipe, CL_MEM_TYPE, TYPE_UINT, named_constant(CL_MEM_OBJECT_PIPE));
    expect_answer(t, pipe, CL_MEM_FLAGS, TYPE_ULONG,
                  named_constant(CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS));
    expect_handle(t, pipe, CL_MEM_CONTEXT, the_context(t));
    expect_handle(t, pipe, CL_MEM_HOST_PTR, NULL);
    expect_handle(t, pipe, CL_MEM_ASSOCIATED_MEMOBJECT, NULL);
    expect_answer(t, pipe, CL_MEM_OFFSET, TYPE_SIZE, constant(0, ""));
    expect_number(t, number_of(t, pipe, CL_MEM_SIZE, TYPE_SIZE), IS_AT_LEAST,
                  constant((uint64_t)PACKET_BYTES * PACKETS, "what the packets take"));
}

static Call about_a_sampler_with_properties(Test *t)
{
    require_images(t);
    Object *made =
        call(t, OPENCL("clCreateSamplerWithProperties",
                       with_properties("properties", CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, 0)));
    return QUESTION(t, made, CL_SAMPLER_PROPERTIES, TYPE_ULONG, 8);
}

static const QueryRow sampler_rows[] = {
    {NAMED(CL_SAMPLER_CONTEXT), ONE_HANDLE, .check = answers_the_context},
    {NAMED(CL_SAMPLER_REFERENCE_COUNT), ONE_UINT, .check = counts_a_reference},
    {NAMED(CL_SAMPLER_NORMALIZED_COORDS), ONE_BOOL},
    {NAMED(CL_SAMPLER_ADDRESSING_MODE), ONE_UINT},
    {NAMED(CL_SAMPLER_FILTER_MODE), ONE_UINT},
    {NAMED(CL_SAMPLER_PROPERTIES), SOME_ULONGS, 300, .subject = about_a_sampler_with_properties},
};

typedef struct {
    const char *name;
    bool is_normalized;
    cl_addressing_mode addressing;
    cl_filter_mode filter;
    bool is_from_a_list;
    size_t length; /* 0 for NULL */
    uint64_t list[7];
} Recipe;

static const Recipe recipes[] = {
    {"No addressing", false, CL_ADDRESS_NONE, CL_FILTER_NEAREST},
    {"Clamped to the edge", false, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_LINEAR},
    {"Clamped", true, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST},
    {"Repeated", true, CL_ADDRESS_REPEAT, CL_FILTER_LINEAR},
    {"Mirrored", true, CL_ADDRESS_MIRRORED_REPEAT, CL_FILTER_NEAREST},
    {"The defaults of a NULL list", true, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, true},
    {"The defaults of an empty list", true, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST, true, 1},
    {"A list whose value is 0",
     false,
     CL_ADDRESS_CLAMP,
     CL_FILTER_NEAREST,
     true,
     3,
     {CL_SAMPLER_NORMALIZED_COORDS, CL_FALSE}},
    {"A list of all three, backwards",
     false,
     CL_ADDRESS_NONE,
     CL_FILTER_LINEAR,
     true,
     7,
     {CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, CL_SAMPLER_ADDRESSING_MODE, CL_ADDRESS_NONE,
      CL_SAMPLER_NORMALIZED_COORDS, CL_FALSE}},
};

static void sampler_as_made(Test *t, const void *argument)
{
    const Recipe *recipe = argument;
    require_version(t, recipe->addressing == CL_ADDRESS_MIRRORED_REPEAT ? 110 : 100);
    Data list = values(TYPE_ULONG, recipe->length, recipe->list);
    Object *made = recipe->is_from_a_list
                       ? call(t, OPENCL("clCreateSamplerWithProperties",
                                        only_if(recipe->length, with_data("properties", list))))
                       : sampler(t, recipe->is_normalized, recipe->addressing, recipe->filter);
    expect_answer(t, made, CL_SAMPLER_NORMALIZED_COORDS, TYPE_UINT,
                  constant(recipe->is_normalized, ""));
    expect_answer(t, made, CL_SAMPLER_ADDRESSING_MODE, TYPE_UINT, constant(recipe->addressing, ""));
    expect_answer(t, made, CL_SAMPLER_FILTER_MODE, TYPE_UINT, constant(recipe->filter, ""));
    if (device(t)->limits.version < 300)
        return;
    require_version(t, 300);
    expect_properties(t, answer_of(t, made, CL_SAMPLER_PROPERTIES, TYPE_ULONG, 32), recipe->list,
                      recipe->length);
}

static void samplers(Test *t)
{
    require_images(t);
    for (size_t i = 0; i < COUNT_OF(recipes); i++)
        run_part(t, recipes[i].name, sampler_as_made, &recipes[i]);
}

static const Case cases[] = {
    QUERY_CASE(clGetPipeInfo, pipe_rows, about_a_pipe, NOTHING_LEFT_OUT),
    QUERY_CASE(clGetSamplerInfo, sampler_rows, about_a_sampler, NOTHING_LEFT_OUT),
    {"info/pipe-as-memory", .asks = "Does a pipe answer what every memory object is asked?",
     .story = "Bindings ask any cl_mem for its type, to choose the class that wraps it.",
     .source = "The specification's table of queries", .rule = RULE_QY_AS_MADE,
     .run = pipe_as_memory},
    {"info/samplers",
     .asks = "Does a sampler tell its modes, given or default, and its properties?",
     .story = "A layer that copies a sampler into another context has only these answers.",
     .source = "The specification's table of queries", .rule = RULE_QY_AS_MADE, .run = samplers},
};
