#include "opencl/spelling.h"

#include "model/codes.h"

typedef struct {
    const char *key;
    uint64_t value;
    const char *name;
} Constant;

/* clang-format off */
#define NAMED(key, constant) {key, constant, #constant}
/* clang-format on */

static const Constant bits[] = {
    NAMED("flags", CL_MEM_READ_WRITE),
    NAMED("flags", CL_MEM_WRITE_ONLY),
    NAMED("flags", CL_MEM_READ_ONLY),
    NAMED("flags", CL_MEM_USE_HOST_PTR),
    NAMED("flags", CL_MEM_ALLOC_HOST_PTR),
    NAMED("flags", CL_MEM_COPY_HOST_PTR),
    NAMED("flags", CL_MEM_HOST_WRITE_ONLY),
    NAMED("flags", CL_MEM_HOST_READ_ONLY),
    NAMED("flags", CL_MEM_HOST_NO_ACCESS),
    NAMED("map_flags", CL_MAP_READ),
    NAMED("map_flags", CL_MAP_WRITE),
    NAMED("map_flags", CL_MAP_WRITE_INVALIDATE_REGION),
    NAMED("properties", CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE),
    NAMED("properties", CL_QUEUE_PROFILING_ENABLE),
};

static const Constant choices[] = {
    NAMED("status", CL_COMPLETE),
    NAMED("status", CL_RUNNING),
    NAMED("status", CL_SUBMITTED),
    NAMED("create_type", CL_BUFFER_CREATE_TYPE_REGION),
    NAMED("image_type", CL_MEM_OBJECT_IMAGE1D),
    NAMED("image_type", CL_MEM_OBJECT_IMAGE1D_BUFFER),
    NAMED("image_type", CL_MEM_OBJECT_IMAGE1D_ARRAY),
    NAMED("image_type", CL_MEM_OBJECT_IMAGE2D),
    NAMED("image_type", CL_MEM_OBJECT_IMAGE2D_ARRAY),
    NAMED("image_type", CL_MEM_OBJECT_IMAGE3D),
    NAMED("channel_order", CL_R),
    NAMED("channel_order", CL_A),
    NAMED("channel_order", CL_RG),
    NAMED("channel_order", CL_RA),
    NAMED("channel_order", CL_RGB),
    NAMED("channel_order", CL_RGBA),
    NAMED("channel_order", CL_BGRA),
    NAMED("channel_order", CL_ARGB),
    NAMED("channel_order", CL_INTENSITY),
    NAMED("channel_order", CL_LUMINANCE),
    NAMED("channel_order", CL_Rx),
    NAMED("channel_order", CL_RGx),
    NAMED("channel_order", CL_RGBx),
    NAMED("channel_type", CL_SNORM_INT8),
    NAMED("channel_type", CL_SNORM_INT16),
    NAMED("channel_type", CL_UNORM_INT8),
    NAMED("channel_type", CL_UNORM_INT16),
    NAMED("channel_type", CL_UNORM_SHORT_565),
    NAMED("channel_type", CL_UNORM_SHORT_555),
    NAMED("channel_type", CL_UNORM_INT_101010),
    NAMED("channel_type", CL_SIGNED_INT8),
    NAMED("channel_type", CL_SIGNED_INT16),
    NAMED("channel_type", CL_SIGNED_INT32),
    NAMED("channel_type", CL_UNSIGNED_INT8),
    NAMED("channel_type", CL_UNSIGNED_INT16),
    NAMED("channel_type", CL_UNSIGNED_INT32),
    NAMED("channel_type", CL_HALF_FLOAT),
    NAMED("channel_type", CL_FLOAT),
    NAMED("addressing", CL_ADDRESS_NONE),
    NAMED("addressing", CL_ADDRESS_CLAMP_TO_EDGE),
    NAMED("addressing", CL_ADDRESS_CLAMP),
    NAMED("addressing", CL_ADDRESS_REPEAT),
    NAMED("addressing", CL_ADDRESS_MIRRORED_REPEAT),
    NAMED("filter", CL_FILTER_NEAREST),
    NAMED("filter", CL_FILTER_LINEAR),
};

/* The queries that OpenCL 1.2 has. Each family's later ones follow its last. */
static const struct {
    cl_uint first, last;
} old_queries[] = {
    {CL_PLATFORM_PROFILE, CL_PLATFORM_EXTENSIONS},
    {CL_DEVICE_TYPE, CL_DEVICE_DOUBLE_FP_CONFIG},
    {CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF, CL_DEVICE_PRINTF_BUFFER_SIZE},
    {CL_PROGRAM_BUILD_STATUS, CL_PROGRAM_BINARY_TYPE},
    {CL_KERNEL_FUNCTION_NAME, CL_KERNEL_ATTRIBUTES},
    {CL_KERNEL_WORK_GROUP_SIZE, CL_KERNEL_GLOBAL_WORK_SIZE},
    {CL_EVENT_COMMAND_QUEUE, CL_EVENT_CONTEXT},
    {CL_PROFILING_COMMAND_QUEUED, CL_PROFILING_COMMAND_END},
};

static Label spell_bits(const char *key, uint64_t number)
{
    Label joined = {""};
    for (const Constant *bit = bits; bit < bits + COUNT_OF(bits); bit++)
        if (equal(bit->key, key) && number & bit->value) {
            joined = label("%s%s%s", joined.text, *joined.text ? " | " : "", bit->name);
            number &= ~bit->value;
        }
    return number ? (Label){""} : joined;
}

static Label spell_query(const Value *name, uint64_t query)
{
    for (size_t i = 0; name && name->kind == VALUE_TEXT && i < COUNT_OF(old_queries); i++)
        if (old_queries[i].first <= query && query <= old_queries[i].last &&
            starts_with(name->text, "CL_")) /* a case may ask through a variable of its own */
            return label("%s", name->text);
    return (Label){""};
}

Label spell_argument(Values arguments, const char *key)
{
    const Value *value = find_value(arguments, key);
    if (value->kind == VALUE_NEGATIVE && equal(key, "status")) {
        int code = (int)value->number;
        bool is_old = code >= CL_INVALID_DEVICE_PARTITION_COUNT && code_name(code);
        return label("%s", is_old ? code_name(code) : "");
    }
    if (value->kind != VALUE_NUMBER)
        return (Label){""};
    if (equal(key, "query_value"))
        return spell_query(find_value(arguments, "query"), value->number);
    for (const Constant *choice = choices; choice < choices + COUNT_OF(choices); choice++)
        if (equal(choice->key, key) && choice->value == value->number)
            return label("%s", choice->name);
    return spell_bits(key, value->number);
}
