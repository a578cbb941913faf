#include "subjects.h"

static const QueryRow argument_rows[] = {
    {NAMED(CL_KERNEL_ARG_NAME), SOME_TEXT},
    {NAMED(CL_KERNEL_ARG_TYPE_NAME), SOME_TEXT},
    {NAMED(CL_KERNEL_ARG_ADDRESS_QUALIFIER), ONE_UINT},
    {NAMED(CL_KERNEL_ARG_ACCESS_QUALIFIER), ONE_UINT},
    {NAMED(CL_KERNEL_ARG_TYPE_QUALIFIER), ONE_ULONG},
};

enum {
    GLOBAL = CL_KERNEL_ARG_ADDRESS_GLOBAL,
    LOCAL = CL_KERNEL_ARG_ADDRESS_LOCAL,
    CONSTANT = CL_KERNEL_ARG_ADDRESS_CONSTANT,
    PRIVATE = CL_KERNEL_ARG_ADDRESS_PRIVATE,
    /* An image is global by nature, and private by the query's default. */
    ANY_SPACE = 0,

    IS_CONST = CL_KERNEL_ARG_TYPE_CONST,
    IS_RESTRICT = CL_KERNEL_ARG_TYPE_RESTRICT,
    IS_VOLATILE = CL_KERNEL_ARG_TYPE_VOLATILE,
    IS_PIPE = CL_KERNEL_ARG_TYPE_PIPE,

    READ = CL_KERNEL_ARG_ACCESS_READ_ONLY,
    WRITTEN = CL_KERNEL_ARG_ACCESS_WRITE_ONLY,
    BOTH = CL_KERNEL_ARG_ACCESS_READ_WRITE,
};

/* One parameter of cases/kernels/info_arguments.cl. */
typedef struct {
    const char *kernel;
    unsigned index;
    const char *name, *type;
    unsigned space, qualifiers, access;
    bool is_loose_before_3; /* the older texts do not say which qualifiers count */
    const char *other_type; /* "with any whitespace removed" may spare the space after `struct` */
} Parameter;

static const Parameter parameters[] = {
    {"pointers", 0, "plain", "int*", GLOBAL},
    {"pointers", 1, "shared", "float*", LOCAL},
    {"pointers", 2, "fixed", "short*", CONSTANT, IS_CONST},
    {"pointers", 3, "to_const", "int*", GLOBAL, IS_CONST},
    {"pointers", 4, "const_pointer", "int*", GLOBAL, .is_loose_before_3 = true},
    {"pointers", 5, "to_volatile", "int*", GLOBAL, IS_VOLATILE},
    {"pointers", 6, "volatile_pointer", "int*", GLOBAL, .is_loose_before_3 = true},
    {"pointers", 7, "restricted", "int*", GLOBAL, IS_RESTRICT},
    {"pointers", 8, "all_three", "uint*", LOCAL, IS_CONST | IS_VOLATILE | IS_RESTRICT},
    {"pointers", 9, "untyped", "void*", GLOBAL},
    {"pointers", 10, "bytes", "uchar*", GLOBAL},
    {"pointers", 11, "halves", "half*", GLOBAL},
    {"pointers", 12, "vectors", "float4*", GLOBAL},
    {"scalars", 0, "a_char", "char", PRIVATE},
    {"scalars", 1, "a_uchar", "uchar", PRIVATE},
    {"scalars", 2, "a_short", "short", PRIVATE},
    {"scalars", 3, "an_unsigned_short", "ushort", PRIVATE},
    {"scalars", 4, "an_int", "int", PRIVATE},
    {"scalars", 5, "an_unsigned_int", "uint", PRIVATE},
    {"scalars", 6, "a_float", "float", PRIVATE},
    {"scalars", 7, "a_const", "int", PRIVATE, .is_loose_before_3 = true},
    {"scalars", 8, "a_volatile", "float", PRIVATE, .is_loose_before_3 = true},
    {"scalars", 9, "a_private", "uint", PRIVATE},
    {"vectors", 0, "two", "char2", PRIVATE},
    {"vectors", 1, "three", "ushort3", PRIVATE},
    {"vectors", 2, "four", "int4", PRIVATE},
    {"vectors", 3, "eight", "uchar8", PRIVATE},
    {"vectors", 4, "sixteen", "float16", PRIVATE},
    {"own_types", 0, "renamed", "counter", PRIVATE},
    {"own_types", 1, "by_typedef", "complex_number", PRIVATE},
    {"own_types", 2, "by_tag", "struct point", PRIVATE, .other_type = "structpoint"},
    {"own_types", 3, "to_typedef", "complex_number*", GLOBAL},
    {"own_types", 4, "to_tag", "struct point*", GLOBAL, IS_CONST, .other_type = "structpoint*"},
    {"own_types", 5, "to_union", "union either*", GLOBAL, .other_type = "unioneither*"},
    {"longs", 0, "a_long", "long", PRIVATE},
    {"longs", 1, "an_unsigned_long", "ulong", PRIVATE},
    {"longs", 2, "to_longs", "ulong2*", GLOBAL},
    {"images", 0, "by_default", "image2d_t", ANY_SPACE, 0, READ},
    {"images", 1, "line", "image1d_t", ANY_SPACE, 0, READ},
    {"images", 2, "written", "image2d_t", ANY_SPACE, 0, WRITTEN},
    {"images", 3, "over_buffer", "image1d_buffer_t", ANY_SPACE, 0, READ},
    {"images", 4, "lines", "image1d_array_t", ANY_SPACE, 0, READ},
    {"images", 5, "layers", "image2d_array_t", ANY_SPACE, 0, READ},
    {"images", 6, "a_sampler", "sampler_t", PRIVATE},
};

/* The text does not say what a pipe's type is called. */
static const Parameter newer_parameters[] = {
    {"read_write_images", 0, "both_ways", "image2d_t", ANY_SPACE, 0, BOTH},
    {"pipes", 0, "from", NULL, ANY_SPACE, IS_PIPE, READ},
    {"pipes", 1, "to", NULL, ANY_SPACE, IS_PIPE, WRITTEN},
};

static bool has_read_write_images(Test *t)
{
    return device_limit(t, "image_support") && has_feature(t, "__opencl_c_read_write_images");
}

static void require_kernel(Test *t, const char *name)
{
    if (equal(name, "images"))
        require_images(t);
    require(t, !equal(name, "longs") || device(t)->has_int64, "The device has no 64-bit integers.");
    require(t, !equal(name, "read_write_images") || has_read_write_images(t),
            "The device has no read-write images.");
    if (equal(name, "pipes"))
        require_feature(t, "__opencl_c_pipes");
}

static Answer about(Test *t, Call request, const Parameter *parameter)
{
    change_argument(t, &request, with_number("index", parameter->index));
    return answer_to(t, request);
}

static void as_declared(Test *t, const void *argument)
{
    const Parameter *row = argument;
    require_kernel(t, row->kernel);
    Object *kernel = bare_kernel(t, shared_program(t), row->kernel);
    Answer name = about(t, QUESTION(t, kernel, CL_KERNEL_ARG_NAME, TYPE_CHAR, 256), row);
    expect_that(t, text_is(name, row->name));
    Answer space =
        about(t, QUESTION(t, kernel, CL_KERNEL_ARG_ADDRESS_QUALIFIER, TYPE_UINT, 1), row);
    if (row->space != ANY_SPACE)
        expect_number(t, answer_value(space, 0), IS_EQUAL_TO, constant(row->space, "as declared"));
    Answer access =
        about(t, QUESTION(t, kernel, CL_KERNEL_ARG_ACCESS_QUALIFIER, TYPE_UINT, 1), row);
    expect_number(t, answer_value(access, 0), IS_EQUAL_TO,
                  row->access ? constant(row->access, "as declared")
                              : named_constant(CL_KERNEL_ARG_ACCESS_NONE));
    Answer type = about(t, QUESTION(t, kernel, CL_KERNEL_ARG_TYPE_NAME, TYPE_CHAR, 256), row);
    if (row->other_type)
        expect_that(t, combined(t, text_is(type, row->type), "||", text_is(type, row->other_type)));
    else if (row->type)
        expect_that(t, text_is(type, row->type));
    Answer bits = about(t, QUESTION(t, kernel, CL_KERNEL_ARG_TYPE_QUALIFIER, TYPE_ULONG, 1), row);
    judge_strictly_since(t, row->is_loose_before_3 ? 300 : 100);
    expect_number(t, answer_value(bits, 0), IS_EQUAL_TO, constant(row->qualifiers, "as declared"));
}

static void check_each(Test *t, const Parameter *rows, size_t count, const char *options)
{
    t->shared_program = build_program(t, "info_arguments", options);
    for (const Parameter *row = rows; row < rows + count; row++)
        run_part(t, label("%s: %s", row->kernel, row->name).text, as_declared, row);
}

static void arguments(Test *t)
{
    require_version(t, 120);
    check_each(t, parameters, COUNT_OF(parameters),
               device(t)->has_int64 ? "-cl-kernel-arg-info -D WITH_LONGS" : "-cl-kernel-arg-info");
}

static void newer_arguments(Test *t)
{
    bool has_pipes = has_feature(t, "__opencl_c_pipes");
    require(t, has_pipes || has_read_write_images(t), "The device has neither kind of argument.");
    Label options = label("-cl-kernel-arg-info %s%s%s", require_feature(t, NULL),
                          has_pipes ? " -D WITH_PIPES" : "",
                          has_read_write_images(t) ? " -D WITH_READ_WRITE" : "");
    if (has_pipes)
        require_that(t, device_has_pipes(t), "The device has no pipes.");
    check_each(t, newer_parameters, COUNT_OF(newer_parameters), options.text);
}

static const Case cases[] = {
    QUERY_CASE(clGetKernelArgInfo, argument_rows, WITH_ARGUMENT_INFO(about_an_argument),
               NOTHING_LEFT_OUT),
    {"info/arguments", .asks = "Does each argument tell the name, type and qualifiers declared?",
     .story = "Bindings convert the host's values by these answers, and tracing tools decide by "
              "them which buffers a kernel may write.",
     .source = "The specification's table of queries", .rule = RULE_QY_AS_MADE, .run = arguments},
    {"info/arguments-of-opencl-2", .asks = "Do pipes and read-write images tell their qualifiers?",
     .story = "Both came after the query did, each with a value of its own.",
     .source = "The specification's table of queries", .rule = RULE_QY_AS_MADE,
     .run = newer_arguments},
};
