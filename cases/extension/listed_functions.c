/* The built-in functions of extensions that have no case of their own. */
#include "extensions.h"

typedef struct {
    const char *name, *extension, *option;
    Data in, out;
    /* A query of the device, and the bit in it that promises these functions. */
    const char *query_name;
    cl_uint query, capability;
    bool needs_longs;
    unsigned items; /* in the one group; 0 for 1 */
} Functions;

#define CAPABILITY(name, bit) .query_name = #name, .query = (name), .capability = (bit)

static const char *language_for(Test *t, const Functions *functions)
{
    if (functions->items)
        return require_feature(t, "__opencl_c_work_group_collective_functions");
    return has_feature(t, NULL) ? require_feature(t, NULL) : "";
}

static void use_functions(Test *t, const void *argument)
{
    const Functions *functions = argument;
    require_extension(t, functions->extension);
    require(t, !functions->needs_longs || device(t)->has_int64,
            "The device has no 64-bit integers.");
    if (functions->query) {
        Answer all = answer_to(
            t, OPENCL("clGetDeviceInfo", with_text("query", functions->query_name),
                      with_number("query_value", functions->query), with_room(TYPE_ULONG, 1)));
        require_that(t, with_operand(t, answer_value(all, 0), "&", functions->capability),
                     "The device does not advertise these.");
    }
    const char *options =
        keep(t, format("-D %s %s", functions->option, language_for(t, functions)));
    Kernel *kernel =
        kernel_of(t, build_program(t, "listed_functions", trim((char *)options)), "use_functions");
    Range group = RANGE(functions->items ? functions->items : 1);
    require(t, group_fits(t, kernel, group), "The kernel has no groups of %u.", functions->items);
    Buffer *out = set_output(t, kernel, 0, TYPE_UINT, 16);
    set_buffer(t, kernel, 1, buffer(t, functions->in));
    launch(t, kernel, (Geometry){.global = group, .local = group});
    expect_data(t, "The results", out, functions->out);
}

static void built_in_functions(Test *t)
{
    const uint32_t untouched = (uint32_t)sentinel(TYPE_UINT, 1).fill;
    /* The bytes are 3, 127, 128, 255 and 100, 128, 129, 254. Three of the four sums saturate. */
    const Data factors = UINTS(0xFF807F03, 0xFE818064, 0xFFFFFF00, 0x7FFFFFF0, 0x80000010, 5);
    const Data products = UINTS(97838, 302, (uint32_t)-32722, (uint32_t)-210, UINT32_MAX, INT32_MAX,
                                0x80000000, (uint32_t)-205);
    const Data fields = UINTS(0x9ABCDEF1, 0, 4, 32), seven = UINTS(7);
    const Functions listed[] = {
        {"Stores of bytes", "cl_khr_byte_addressable_store", "TRY_BYTE_STORES", seven,
         UINTS(0xCD0707CD, 0x00070007, 0x07CDCD07, untouched)},
        {"Doubles", "cl_khr_fp64", "TRY_DOUBLES", UINTS(16777217), UINTS(16777219, 16777217, 1)},
        {"Dot products", "cl_khr_integer_dot_product", "TRY_DOT_PRODUCTS", factors, products,
         CAPABILITY(CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR,
                    CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR)},
        {"Packed dot products", "cl_khr_integer_dot_product", "TRY_PACKED_DOT_PRODUCTS", factors,
         products},
        {"Bit fields", "cl_khr_extended_bit_ops", "TRY_BIT_FIELDS", fields,
         UINTS(0x9ABCDF51, 7, 0x9ABCDEF1, (uint32_t)-7, 0, 0x9ABCDEF1, 9, 0x9ABCDEF1, 0x8F7B3D59,
               0x8F, (uint32_t)-1, 0x3EF1, 0xFFFF8F7B)},
        {"Bit fields of long", "cl_khr_extended_bit_ops", "TRY_LONG_BIT_FIELDS", fields,
         UINTS(0xDEF55000, 7, (uint32_t)-1, 0x9ABCDEF1, 0x8F7B3D59), .needs_longs = true},
        {"Expect and assume", "cl_khr_expect_assume", "TRY_HINTS", seven, UINTS(3)},
        {"The device's clock", "cl_khr_kernel_clock", "TRY_CLOCK=device", seven, seven,
         CAPABILITY(CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR,
                    CL_DEVICE_KERNEL_CLOCK_SCOPE_DEVICE_KHR)},
        {"The group's clock", "cl_khr_kernel_clock", "TRY_CLOCK=work_group", seven, seven,
         CAPABILITY(CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR,
                    CL_DEVICE_KERNEL_CLOCK_SCOPE_WORK_GROUP_KHR)},
        {"The sub-group's clock", "cl_khr_kernel_clock", "TRY_CLOCK=sub_group", seven, seven,
         CAPABILITY(CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR,
                    CL_DEVICE_KERNEL_CLOCK_SCOPE_SUB_GROUP_KHR)},
        {"Async copies of blocks", "cl_khr_extended_async_copies", "TRY_ASYNC_BLOCKS",
         sequence(TYPE_UINT, 16, 0, 1), UINTS(untouched, 2, 3, 6, 7, untouched)},
        {"A fence between async copies", "cl_khr_async_work_group_copy_fence", "TRY_ASYNC_FENCE",
         UINTS(5, 6), UINTS(5, 6)},
        {"Arithmetic across a group", "cl_khr_work_group_uniform_arithmetic",
         "TRY_GROUP_ARITHMETIC", UINTS(6, 3, 10), UINTS(2, 15, 15, 180, 2, 5, 18, 15, 1, 0, 0),
         .items = 3},
    };
    for (size_t i = 0; i < COUNT_OF(listed); i++)
        run_part(t, listed[i].name, use_functions, &listed[i]);
}

static const Case cases[] = {
    {"extension/built-in-functions",
     .asks = "Do the built-in functions of each listed extension build, run and give their values?",
     .story = "A program sees the extension in the list, and has no other path to fall back on.",
     .source = "The text of each extension", .rule = RULE_EXT_LISTED, .run = built_in_functions},
};
