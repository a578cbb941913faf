/* What the platform and the device say of themselves. */
#include <stdio.h>
#include <string.h>

#include "simulation.h"

static const char hostile_name[] = "<script>alert(1)</script>\"'&\xff\xfe \033[2J\033]0;title\a */ "
                                   "?\?/ `x` [a](b) \\ %s\n\xc2\x9b";

int device_version(cl_device_id device)
{
    (void)device;
    return (int)switch_number("version", 30);
}

static cl_int platform_info(cl_platform_id platform, cl_platform_info query, size_t room, void *out,
                            size_t *size_out)
{
    char text[256];
    int version = (int)switch_number(
        "platform-version", (size_t)(device_version(NULL) > 30 ? device_version(NULL) : 30));
    if (query == CL_PLATFORM_NAME && simulates("real-names"))
        return real.clGetPlatformInfo(platform, query, room, out, size_out);
    if (simulates("mac") && (query == CL_PLATFORM_NAME || query == CL_PLATFORM_VERSION))
        return ANSWER_TEXT(query == CL_PLATFORM_NAME ? "Apple" : "OpenCL 1.2 (simulated)");
    switch (query) {
    case CL_PLATFORM_NAME:
        snprintf(text, sizeof text, "Simulated driver%s",
                 simulates("hostile-names") ? hostile_name : "");
        return ANSWER_TEXT(text);
    case CL_PLATFORM_VERSION:
        snprintf(text, sizeof text, "OpenCL %d.%d simulated", version / 10, version % 10);
        return ANSWER_TEXT(text);
    case CL_PLATFORM_NUMERIC_VERSION:
        return ANSWER(cl_version, CL_MAKE_VERSION(version / 10, version % 10, 0));
    default:
        return real.clGetPlatformInfo(platform, query, room, out, size_out);
    }
}

/* The type to ask PoCL for. */
static cl_device_type real_type(cl_device_type type)
{
    const cl_device_type both = CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU;
    return simulates("gpu") && (type & both) && (type & both) != both ? type ^ both : type;
}

static cl_int device_ids(cl_platform_id platform, cl_device_type type, cl_uint room,
                         cl_device_id *out, cl_uint *count)
{
    misbehave_at("list");
    if (simulates("no-devices"))
        return -(cl_int)switch_number("no-devices", 0);
    return real.clGetDeviceIDs(platform, real_type(type), room, out, count);
}

static cl_context context_from_type(const cl_context_properties *properties, cl_device_type type,
                                    void (*notify)(const char *, const void *, size_t, void *),
                                    void *data, cl_int *code)
{
    return real.clCreateContextFromType(properties, real_type(type), notify, data, code);
}

static cl_context create_context(const cl_context_properties *properties, cl_uint count,
                                 const cl_device_id *devices,
                                 void (*notify)(const char *, const void *, size_t, void *),
                                 void *data, cl_int *code)
{
    if (count && devices && *devices)
        turn_to_mac_device(*devices);
    return real.clCreateContext(properties, count, devices, notify, data, code);
}

static cl_int identity(cl_device_id device, cl_device_info query, size_t room, void *out,
                       size_t *size_out)
{
    char text[256];
    int version = device_version(device);
    if ((query == CL_DEVICE_NAME || query == CL_DRIVER_VERSION) && simulates("real-names"))
        return real.clGetDeviceInfo(device, query, room, out, size_out);
    switch (query) {
    case CL_DEVICE_NAME:
        return ANSWER_TEXT(simulates("hostile-names") ? hostile_name : "Simulated device");
    case CL_DRIVER_VERSION:
        return ANSWER_TEXT(simulates("driver-version") ? switch_text("driver-version") : "1.0");
    case CL_DEVICE_VERSION:
        snprintf(text, sizeof text,
                 simulates("malformed-version") ? "OpenCL v%d.%d" : "OpenCL %d.%d ", version / 10,
                 version % 10);
        return ANSWER_TEXT(text);
    case CL_DEVICE_OPENCL_C_VERSION:
        snprintf(text, sizeof text, "OpenCL C 1.%d ", version < 12 ? version % 10 : 2);
        return ANSWER_TEXT(text);
    case CL_DEVICE_NUMERIC_VERSION:
        return ANSWER(
            cl_version,
            CL_MAKE_VERSION(version / 10, version % 10 + simulates("numeric-version-differs"), 0));
    case CL_DEVICE_TYPE:
        return ANSWER(cl_device_type, simulates("gpu") ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU);
    case CL_DEVICE_PROFILE:
        return ANSWER_TEXT(has_embedded_profile() ? "EMBEDDED_PROFILE" : "FULL_PROFILE");
    case CL_DEVICE_BUILT_IN_KERNELS:
        return ANSWER_TEXT(BUILT_IN_KERNEL);
    case CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION:
        return answer(&(cl_name_version){CL_MAKE_VERSION(1, 0, 0), BUILT_IN_KERNEL},
                      sizeof(cl_name_version), room, out, size_out);
    default:
        return feature_info(device, query, room, out, size_out);
    }
}

/* The least that the embedded profile allows. */
static cl_int embedded_info(cl_device_id device, cl_device_info query, size_t room, void *out,
                            size_t *size_out)
{
    switch (query) {
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE:
        return ANSWER(cl_ulong, 1 << 20);
    case CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE:
        return ANSWER(cl_ulong, 1024);
    case CL_DEVICE_MAX_PARAMETER_SIZE:
        return ANSWER(size_t, 256);
    case CL_DEVICE_MAX_CONSTANT_ARGS:
        return ANSWER(cl_uint, 4);
    case CL_DEVICE_MAX_READ_IMAGE_ARGS:
    case CL_DEVICE_MAX_SAMPLERS:
        return ANSWER(cl_uint, 8);
    case CL_DEVICE_MAX_WRITE_IMAGE_ARGS:
        return ANSWER(cl_uint, 1);
    case CL_DEVICE_IMAGE2D_MAX_WIDTH:
    case CL_DEVICE_IMAGE2D_MAX_HEIGHT:
    case CL_DEVICE_IMAGE_MAX_BUFFER_SIZE:
        return ANSWER(size_t, 2048);
    case CL_DEVICE_IMAGE_MAX_ARRAY_SIZE:
        return ANSWER(size_t, 256);
    case CL_DEVICE_IMAGE3D_MAX_WIDTH:
    case CL_DEVICE_IMAGE3D_MAX_HEIGHT:
    case CL_DEVICE_IMAGE3D_MAX_DEPTH:
        return ANSWER(size_t, 0);
    case CL_DEVICE_SINGLE_FP_CONFIG:
        return ANSWER(cl_device_fp_config, CL_FP_ROUND_TO_NEAREST);
    default:
        return identity(device, query, room, out, size_out);
    }
}

/* The core queries are numbered in the order of their versions. Extensions offer a few earlier. */
static bool is_newer_than_the_device(cl_device_info query)
{
    int version = device_version(NULL);
    cl_device_info last = version < 11   ? CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF - 1
                          : version < 12 ? CL_DEVICE_OPENCL_C_VERSION
                          : version < 20 ? CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT
                                         : CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED;
    return query > last && query <= CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED &&
           (query != CL_DEVICE_IL_VERSION || lacks("cl_khr_il_program"));
}

static cl_int device_info(cl_device_id device, cl_device_info query, size_t room, void *out,
                          size_t *size_out)
{
    turn_to_mac_device(device);
    cl_int code = mac_info(query, room, out, size_out);
    if (code != NOT_A_MAC_QUERY)
        return code;
    size_t group = switch_number("device-limit", 1024);
    size_t sides[3] = {group, switch_number("second-side", group), switch_number("third-side", 64)};
    if (is_newer_than_the_device(query))
        return CL_INVALID_VALUE;
    switch (query) {
    case CL_DEVICE_MAX_WORK_GROUP_SIZE:
        return answer((size_t[]){group, group, group},
                      (simulates("group-limit-is-an-array") ? 3 : 1) * sizeof group, room, out,
                      size_out);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
        return answer(sides, sizeof sides, room, out, size_out);
    case CL_DEVICE_LOCAL_MEM_SIZE:
        return ANSWER(cl_ulong, switch_number("local-bytes", 32768));
    case CL_DEVICE_GLOBAL_MEM_CACHE_SIZE:
    case CL_DEVICE_GLOBAL_MEM_SIZE:
        return ANSWER(cl_ulong, simulates("huge-numbers") ? CL_ULONG_MAX
                                : simulates("embedded")   ? 4 << 20
                                                          : 1 << 30);
    case CL_DEVICE_ADDRESS_BITS:
        return ANSWER(cl_uint, (cl_uint)switch_number("address-bits", 64));
    case CL_DEVICE_IMAGE_SUPPORT:
        return ANSWER(cl_bool, !simulates("no-images"));
    case CL_DEVICE_COMPILER_AVAILABLE:
    case CL_DEVICE_LINKER_AVAILABLE:
        return ANSWER(cl_bool, !simulates("no-compiler"));
    case CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT:
        return ANSWER(cl_bool, simulates("claims-non-uniform"));
    default:
        if (query == CL_DEVICE_SINGLE_FP_CONFIG && simulates("no-subnormals"))
            return ANSWER(cl_device_fp_config, CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN);
        return (simulates("embedded") ? embedded_info : identity)(device, query, room, out,
                                                                  size_out);
    }
}

size_t device_size(cl_device_id device, cl_device_info query, int index)
{
    size_t sizes[3] = {0};
    device_info(device, query, sizeof sizes, sizes, NULL);
    return sizes[index];
}

void patch_device(cl_icd_dispatch *table)
{
    table->clGetPlatformInfo = platform_info;
    table->clGetDeviceIDs = device_ids;
    table->clCreateContext = create_context;
    table->clCreateContextFromType = context_from_type;
    table->clGetDeviceInfo = device_info;
}
