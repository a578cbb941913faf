/* OpenCL C as the simulated version, profile and features have it. */
#include <string.h>

#include "simulation.h"

/* Makes each use of these names a compile error. */
static void forbid(FILE *source, const char *names)
{
    char name[64];
    for (int length; sscanf(names, "%63s%n", name, &length) == 1; names += length)
        fprintf(source, "#undef %s\n#define %s @not_on_this_device\n", name, name);
}

static void undefine_what_it_lacks(FILE *source, cl_context context)
{
    cl_device_id devices[64] = {NULL};
    real.clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof devices, devices, NULL);

    char extensions[4096] = "", name[256];
    real.clGetDeviceInfo(*devices, CL_DEVICE_EXTENSIONS, sizeof extensions, extensions, NULL);
    const char *rest = extensions;
    for (int length; sscanf(rest, "%255s%n", name, &length) == 1; rest += length)
        if (lacks(name))
            fprintf(source, "#undef %s\n", name);

    cl_name_version features[128];
    size_t size = 0;
    real.clGetDeviceInfo(*devices, CL_DEVICE_OPENCL_C_FEATURES, sizeof features, features, &size);
    for (size_t i = 0; i < size / sizeof *features; i++)
        if (lacks(features[i].name))
            fprintf(source, "#undef %s\n", features[i].name);
}

static void narrow_to_version(FILE *source, int version)
{
    if (version != 30)
        fprintf(source, "#undef __OPENCL_VERSION__\n#define __OPENCL_VERSION__ %d0\n", version);
    if (version < 12) {
        fputs("#undef __OPENCL_C_VERSION__\n#undef CL_VERSION_1_2\n", source);
        forbid(source, "printf popcount image1d_t image1d_array_t image1d_buffer_t "
                       "image2d_array_t");
    }
    if (version < 11) {
        fputs("#undef CL_VERSION_1_1\n", source);
        forbid(source, "char3 uchar3 short3 ushort3 int3 uint3 long3 ulong3 float3 double3 "
                       "vload3 vstore3 shuffle shuffle2 maxmag minmag vec_step "
                       "async_work_group_strided_copy");
    }
}

void narrow_language(FILE *source, cl_context context)
{
    int version = device_version(NULL);
    undefine_what_it_lacks(source, context);
    narrow_to_version(source, version);
    if (has_embedded_profile())
        fputs("#define __EMBEDDED_PROFILE__ 1\n", source);
    if (simulates("embedded"))
        forbid(source, "long long2 long3 long4 long8 long16 "
                       "ulong ulong2 ulong3 ulong4 ulong8 ulong16 image3d_t");
    if (lacks("cl_khr_fp64"))
        forbid(source, "double double2 double3 double4 double8 double16");
    if (simulates("embedded") || version < 11)
        forbid(source, "atomic_add atomic_sub atomic_xchg atomic_inc atomic_dec atomic_cmpxchg "
                       "atomic_min atomic_max atomic_and atomic_or atomic_xor");
    if (simulates("embedded") && version < 11)
        forbid(source, "CLK_ADDRESS_CLAMP");
    if (simulates("no-images")) {
        fputs("#undef __IMAGE_SUPPORT__\n", source);
        forbid(source, "image1d_t image1d_array_t image1d_buffer_t image2d_t image2d_array_t "
                       "image3d_t sampler_t");
    }
}

bool asks_for_a_newer_language(const char *options)
{
    const char *option = options ? strstr(options, "-cl-std=CL") : NULL;
    char major, minor;
    return device_version(NULL) < 30 && option &&
           sscanf(option, "-cl-std=CL%c.%c", &major, &minor) == 2 &&
           10 * (major - '0') + (minor - '0') > device_version(NULL);
}
