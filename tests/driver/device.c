/* What the platform and the device say of themselves. */
#include <stdio.h>
#include <string.h>

#include "simulation.h"

#define ANSWER(type, value) answer(&(type){value}, sizeof(type), room, out, size_out)
#define ANSWER_TEXT(text) answer(text, strlen(text) + 1, room, out, size_out)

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

static cl_int device_ids(cl_platform_id platform, cl_device_type type, cl_uint room,
                         cl_device_id *out, cl_uint *count)
{
    misbehave_at("list");
    if (simulates("no-devices"))
        return -(cl_int)switch_number("no-devices", 0);
    return real.clGetDeviceIDs(platform, type, room, out, count);
}

static cl_int extensions(cl_device_id device, size_t room, void *out, size_t *size_out)
{
    char text[4096] = "";
    real.clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, sizeof text, text, NULL);
    if (simulates("embedded"))
        return ANSWER_TEXT(device_version(device) < 11 ? "" : "cl_khr_byte_addressable_store");
    char *doubles = strstr(text, "cl_khr_fp64");
    if (doubles && simulates("no-doubles"))
        memset(doubles, ' ', strlen("cl_khr_fp64"));
    return ANSWER_TEXT(text);
}

static cl_int identity(cl_device_id device, cl_device_info query, size_t room, void *out,
                       size_t *size_out)
{
    char text[256];
    int version = device_version(device);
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
        return ANSWER_TEXT(simulates("embedded") ? "EMBEDDED_PROFILE" : "FULL_PROFILE");
    case CL_DEVICE_BUILT_IN_KERNELS:
        return ANSWER_TEXT("simulated_built_in");
    case CL_DEVICE_EXTENSIONS:
        return extensions(device, room, out, size_out);
    default:
        return real.clGetDeviceInfo(device, query, room, out, size_out);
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
    case CL_DEVICE_SINGLE_FP_CONFIG:
        return ANSWER(cl_device_fp_config, CL_FP_ROUND_TO_NEAREST);
    default:
        return identity(device, query, room, out, size_out);
    }
}

static cl_int device_info(cl_device_id device, cl_device_info query, size_t room, void *out,
                          size_t *size_out)
{
    size_t group = switch_number("device-limit", 1024);
    size_t sides[3] = {group, switch_number("second-side", group), switch_number("third-side", 64)};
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
    table->clGetDeviceInfo = device_info;
}
