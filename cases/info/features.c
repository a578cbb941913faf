/* A device tells of each optional feature in several places. */
#include "subjects.h"

typedef struct {
    const char *feature;
    /* The feature is there exactly where this answer is not 0, or has the bit. */
    Query query;
    Type type;
    uint64_t bit;
    const char *extension; /* in place of the query */
    const char *needs[2];
} Feature;

static const Feature features[] = {
    {"__opencl_c_images", NAMED(CL_DEVICE_IMAGE_SUPPORT), TYPE_UINT},
    {"__opencl_c_read_write_images", NAMED(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS), TYPE_UINT,
     .needs = {"__opencl_c_images"}},
    {"__opencl_c_3d_image_writes", .extension = "cl_khr_3d_image_writes",
     .needs = {"__opencl_c_images"}},
    {"__opencl_c_fp64", NAMED(CL_DEVICE_DOUBLE_FP_CONFIG), TYPE_ULONG},
    {"__opencl_c_generic_address_space", NAMED(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT), TYPE_UINT},
    {"__opencl_c_program_scope_global_variables", NAMED(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE),
     TYPE_SIZE},
    {"__opencl_c_pipes", NAMED(CL_DEVICE_PIPE_SUPPORT), TYPE_UINT,
     .needs = {"__opencl_c_generic_address_space"}},
    {"__opencl_c_device_enqueue", NAMED(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES), TYPE_ULONG,
     .needs = {"__opencl_c_generic_address_space", "__opencl_c_program_scope_global_variables"}},
    {"__opencl_c_subgroups", NAMED(CL_DEVICE_MAX_NUM_SUB_GROUPS), TYPE_UINT},
    {"__opencl_c_work_group_collective_functions",
     NAMED(CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT), TYPE_UINT},
    {"__opencl_c_atomic_order_acq_rel", NAMED(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES), TYPE_ULONG,
     CL_DEVICE_ATOMIC_ORDER_ACQ_REL},
    {"__opencl_c_atomic_order_seq_cst", NAMED(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES), TYPE_ULONG,
     CL_DEVICE_ATOMIC_ORDER_SEQ_CST},
    {"__opencl_c_atomic_scope_device", NAMED(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES), TYPE_ULONG,
     CL_DEVICE_ATOMIC_SCOPE_DEVICE},
    {"__opencl_c_atomic_scope_all_devices", NAMED(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES), TYPE_ULONG,
     CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES},
};

static void expect_equivalent(Test *t, Number some, Number other)
{
    expect_implied(t, some, other);
    expect_implied(t, other, some);
}

static Number capability_for(Test *t, const Feature *row)
{
    if (row->extension)
        return device_lists(t, row->extension);
    Number value = answer_value(answer_to(t, question(t, NULL, row->query, row->type, 1)), 0);
    return called(row->bit ? with_operand(t, value, "&", row->bit) : value,
                  "%s (%" PRIu64 ") offers it", row->query.name, value.value);
}

static void feature_and_capability(Test *t, const void *argument)
{
    const Feature *row = argument;
    Answer listed = listed_features(t);
    Number is_listed = text_has_word(listed, row->feature);
    expect_equivalent(t, is_listed, capability_for(t, row));
    for (size_t i = 0; i < COUNT_OF(row->needs) && row->needs[i]; i++)
        expect_implied(t, is_listed, text_has_word(listed, row->needs[i]));
}

static Number has_long_integers(Test *t)
{
    Number is_full = text_is(text_of(t, NULL, CL_DEVICE_PROFILE), "FULL_PROFILE");
    return called(combined(t, is_full, "||", device_lists(t, "cles_khr_int64")),
                  "the device has the full profile or cles_khr_int64");
}

static void long_integers(Test *t, const void *unused)
{
    (void)unused;
    Number is_listed = text_has_word(listed_features(t), "__opencl_c_int64");
    expect_equivalent(t, is_listed, has_long_integers(t));
    expect_implied(t,
                   with_operand(t, device_number(t, CL_DEVICE_ADDRESS_BITS, TYPE_UINT), "==", 64),
                   is_listed);
}

static void doubles(Test *t, const void *unused)
{
    (void)unused;
    require_version(t, 120);
    Number has_doubles = device_has_doubles(t);
    expect_equivalent(t, has_doubles, device_lists(t, "cl_khr_fp64"));
    expect_implied(t, has_doubles, has_long_integers(t));
}

/* A device may state a version above 1.2 there only with all that is optional in it. */
static void stated_language(Test *t, const void *unused)
{
    (void)unused;
    Answer listed = listed_features(t);
    Number language = answer_version(text_of(t, NULL, CL_DEVICE_OPENCL_C_VERSION));
    Number is_newer =
        called(with_operand(t, language, ">", 120), "CL_DEVICE_OPENCL_C_VERSION is above 1.2");
    expect_implied(t, is_newer, text_has_word(listed, "__opencl_c_generic_address_space"));
    expect_implied(t, is_newer, text_has_word(listed, "__opencl_c_pipes"));
    expect_implied(t, is_newer, text_has_word(listed, "__opencl_c_device_enqueue"));
    expect_implied(t, is_newer,
                   text_has_word(listed, "__opencl_c_work_group_collective_functions"));
}

static void embedded_platform(Test *t, const void *unused)
{
    (void)unused;
    expect_implied(t, text_is(text_of(t, NULL, CL_PLATFORM_PROFILE), "EMBEDDED_PROFILE"),
                   text_is(text_of(t, NULL, CL_DEVICE_PROFILE), "EMBEDDED_PROFILE"));
}

static Number count_of_formats(Test *t, Number flags, Number type)
{
    Answer formats = answer_to(
        t, OPENCL("clGetSupportedImageFormats",
                  spelt(with_number("flags", flags.value), &(Quantity){.what = flags.what.text}),
                  with_number("image_type", type.value), without("list")));
    return called(answer_size(formats), "%s has formats for %s", type.what.text, flags.what.text);
}

static void formats_to_read_and_write(Test *t, const void *unused)
{
    (void)unused;
    require_version(t, 300);
    require_images(t);
    Number count = device_number(t, CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, TYPE_UINT);
    expect_implied(t,
                   count_of_formats(t, named_constant(CL_MEM_KERNEL_READ_AND_WRITE),
                                    named_constant(CL_MEM_OBJECT_IMAGE2D)),
                   called(count, "the device has read-write images"));
}

static void formats_to_write_in_3d(Test *t, const void *unused)
{
    (void)unused;
    require_version(t, 300);
    require_images(t);
    expect_implied(t,
                   count_of_formats(t, named_constant(CL_MEM_WRITE_ONLY),
                                    named_constant(CL_MEM_OBJECT_IMAGE3D)),
                   device_lists(t, "cl_khr_3d_image_writes"));
}

static void require_conformant_kind(Test *t)
{
    require(t, !equal(get_text(device(t)->description, "type"), "custom"),
            "A custom device need not have the required capabilities.");
}

static void features_agree(Test *t)
{
    require_conformant_kind(t);
    for (size_t i = 0; i < COUNT_OF(features); i++)
        run_part(t, features[i].feature, feature_and_capability, &features[i]);
    run_part(t, "__opencl_c_int64", long_integers, NULL);
    run_part(t, "cl_khr_fp64", doubles, NULL);
    run_part(t, "The stated OpenCL C version", stated_language, NULL);
    run_part(t, "The platform's profile", embedded_platform, NULL);
    run_part(t, "Formats of read-write images", formats_to_read_and_write, NULL);
    run_part(t, "Formats of writable 3D images", formats_to_write_in_3d, NULL);
}

typedef struct {
    const char *name;
    unsigned since;
    bool is_of_images; /* and optional again in OpenCL 3.0 */
} RequiredExtension;

static const RequiredExtension required_extensions[] = {
    {"cl_khr_byte_addressable_store", 110},
    {"cl_khr_global_int32_base_atomics", 110},
    {"cl_khr_global_int32_extended_atomics", 110},
    {"cl_khr_local_int32_base_atomics", 110},
    {"cl_khr_local_int32_extended_atomics", 110},
    {"cl_khr_3d_image_writes", 200, true},
    {"cl_khr_depth_images", 200, true},
    {"cl_khr_image2d_from_buffer", 200, true},
    {"cl_khr_device_uuid", 310},
    {"cl_khr_extended_bit_ops", 310},
    {"cl_khr_integer_dot_product", 310},
    {"cl_khr_spirv_queries", 310},
    {"cl_khr_subgroup_extended_types", 310},
    {"cl_khr_subgroup_rotate", 310},
    {"cl_khr_subgroup_shuffle", 310},
    {"cl_khr_subgroup_shuffle_relative", 310},
    {"cl_khr_suggested_local_work_size", 310},
};

static void required_extension(Test *t, const void *argument)
{
    const RequiredExtension *row = argument;
    require_version(t, row->since);
    if (row->is_of_images) {
        Number version = answer_version(text_of(t, NULL, CL_DEVICE_VERSION));
        require_that(t, with_operand(t, version, "<", 300), "It is optional from OpenCL 3.0 on.");
        require_images(t);
    }
    /* The embedded profile of OpenCL 1.x made atomics optional. */
    if (device(t)->is_embedded)
        judge_strictly_since(t, 300);
    expect_that(t, device_lists(t, row->name));
}

static void extensions_are_listed(Test *t)
{
    require_conformant_kind(t);
    for (size_t i = 0; i < COUNT_OF(required_extensions); i++)
        run_part(t, required_extensions[i].name, required_extension, &required_extensions[i]);
}

static const Case cases[] = {
    {"info/features", .asks = "Do the device's features, capabilities and extensions agree?",
     .story = "One program asks for a feature by its macro's name, and another by the device's "
              "query. Where they differ, one of the two takes a path that cannot work.",
     .source = "The specification's appendix on what OpenCL 3.0 makes optional",
     .rule = RULE_QY_CONSISTENT, .run = features_agree},
    {"info/required-extensions",
     .asks = "Does the device list the extensions that its version has taken in?",
     .story = "Programs written for an older version still look for these names.",
     .source = "The specification's list of required extensions", .rule = RULE_QY_CONSISTENT,
     .run = extensions_are_listed},
};
