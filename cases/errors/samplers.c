#include "memory_objects.h"

static Call sampler_creation(Test *t)
{
    return kept_call(t, OPENCL("clCreateSampler", with_flag("normalized", true),
                               with_constant("addressing", CL_ADDRESS_CLAMP),
                               with_constant("filter", CL_FILTER_NEAREST)));
}

static Call valid_sampler(Test *t)
{
    require_images(t);
    return sampler_creation(t);
}

static Call unsupported_sampler(Test *t)
{
    require_no_images(t);
    return sampler_creation(t);
}

static const ErrorRow sampler_rows[] = {
    {"The addressing mode is 0", {NUMBER("addressing", 0)}, {CL_INVALID_VALUE}},
    {"The addressing mode is a filter",
     {NUMBER("addressing", CL_FILTER_LINEAR)},
     {CL_INVALID_VALUE}},
    {"The filter is 0", {NUMBER("filter", 0)}, {CL_INVALID_VALUE}},
    {"The filter is unknown", {NUMBER("filter", UNKNOWN_NAME)}, {CL_INVALID_VALUE}},
    {"The device has no images", .codes = {CL_INVALID_OPERATION}, .instead = unsupported_sampler},
};

static Call creation_with_properties(Test *t)
{
    return kept_call(
        t, OPENCL("clCreateSamplerWithProperties",
                  with_properties("properties", CL_SAMPLER_FILTER_MODE, CL_FILTER_NEAREST, 0)));
}

static Call valid_with_properties(Test *t)
{
    require_images(t);
    return creation_with_properties(t);
}

static Call unsupported_with_properties(Test *t)
{
    require_no_images(t);
    return creation_with_properties(t);
}

static const ErrorRow property_rows[] = {
    {"A property is unknown", {PROPERTIES("properties", UNKNOWN_NAME, 1)}, {CL_INVALID_VALUE}},
    {"The second property is only a query",
     {PROPERTIES("properties", CL_SAMPLER_FILTER_MODE, CL_FILTER_NEAREST,
                 CL_SAMPLER_REFERENCE_COUNT, 1)},
     {CL_INVALID_VALUE}},
    {"The addressing mode is a filter",
     {PROPERTIES("properties", CL_SAMPLER_ADDRESSING_MODE, CL_FILTER_LINEAR)},
     {CL_INVALID_VALUE}},
    {"The filter is unknown",
     {PROPERTIES("properties", CL_SAMPLER_FILTER_MODE, UNKNOWN_NAME)},
     {CL_INVALID_VALUE}},
    {"The kind of coordinates is given twice",
     {PROPERTIES("properties", CL_SAMPLER_NORMALIZED_COORDS, CL_FALSE, CL_SAMPLER_NORMALIZED_COORDS,
                 CL_TRUE)},
     {CL_INVALID_VALUE}},
    {"The addressing mode is given twice",
     {PROPERTIES("properties", CL_SAMPLER_ADDRESSING_MODE, CL_ADDRESS_CLAMP,
                 CL_SAMPLER_ADDRESSING_MODE, CL_ADDRESS_CLAMP)},
     {CL_INVALID_VALUE}},
    {"The filter is given twice",
     {PROPERTIES("properties", CL_SAMPLER_FILTER_MODE, CL_FILTER_NEAREST, CL_SAMPLER_FILTER_MODE,
                 CL_FILTER_LINEAR)},
     {CL_INVALID_VALUE}},
    {"The device has no images", .codes = {CL_INVALID_OPERATION},
     .instead = unsupported_with_properties},
};

static const LeftOut left_out[] = {
    {"The kind of coordinates is not valid, alone or with the other values",
     "The text names no cl_bool and no combination that the call must refuse."},
};

static const Case cases[] = {
    ERROR_CASE(clCreateSampler, sampler_rows, valid_sampler, LEAVING_OUT(left_out)),
    ERROR_CASE(clCreateSamplerWithProperties, property_rows, valid_with_properties,
               LEAVING_OUT(left_out)),
};
