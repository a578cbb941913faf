/* Takes from the device's lists and limits what the switches say that it lacks. */
#include <string.h>

#include "simulation.h"

/* Only that profile may go without a compiler. */
bool has_embedded_profile(void)
{
    return simulates("embedded") || simulates("no-compiler");
}

static bool is_of_the_first_version(const char *name)
{
    return strstr(name, "_atomics") ? strstr(name, "_int") != NULL
                                    : strstr(name, "byte_addressable") || strstr(name, "_fp") ||
                                          strstr(name, "3d_image_writes");
}

bool lacks(const char *name)
{
    if (simulates("embedded"))
        return device_version(NULL) < 11 || strcmp(name, "cl_khr_byte_addressable_store") != 0;
    return (simulates("no-doubles") && strstr(name, "fp64")) ||
           (simulates("no-images") && strstr(name, "image")) ||
           (device_version(NULL) < 12 && !is_of_the_first_version(name));
}

/* An embedded profile that is not cut down keeps PoCL's 64-bit integers, and must say so. */
static bool lists_long_integers(void)
{
    return has_embedded_profile() && !simulates("embedded");
}

static cl_int extensions(cl_device_id device, size_t room, void *out, size_t *size_out)
{
    char all[4096] = "", kept[sizeof all + 32] = "", name[256];
    real.clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, sizeof all, all, NULL);
    int end = lists_long_integers() ? sprintf(kept, "cles_khr_int64") : 0;
    const char *rest = all;
    for (int length; sscanf(rest, "%255s%n", name, &length) == 1; rest += length)
        if (!lacks(name))
            end += sprintf(kept + end, "%s%s", end ? " " : "", name);
    return ANSWER_TEXT(kept);
}

static cl_int names(cl_device_id device, cl_device_info query, size_t room, void *out,
                    size_t *size_out)
{
    cl_name_version list[128];
    size_t size = 0, count = 0;
    cl_int code = real.clGetDeviceInfo(device, query, sizeof list - sizeof *list, list, &size);
    if (code != CL_SUCCESS)
        return code;
    for (size_t i = 0; i < size / sizeof *list; i++)
        if (!lacks(list[i].name))
            list[count++] = list[i];
    if (query == CL_DEVICE_EXTENSIONS_WITH_VERSION && lists_long_integers())
        list[count++] = (cl_name_version){CL_MAKE_VERSION(1, 0, 0), "cles_khr_int64"};
    return answer(list, count * sizeof *list, room, out, size_out);
}

static bool is_of_what_it_lacks(cl_device_info query)
{
    switch (query) {
    case CL_DEVICE_DOUBLE_FP_CONFIG:
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE:
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE:
        return lacks("cl_khr_fp64");
    case CL_DEVICE_HALF_FP_CONFIG:
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF:
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF:
        return lacks("cl_khr_fp16");
    case CL_DEVICE_MAX_READ_IMAGE_ARGS:
    case CL_DEVICE_MAX_WRITE_IMAGE_ARGS:
    case CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS:
    case CL_DEVICE_MAX_SAMPLERS:
    case CL_DEVICE_IMAGE2D_MAX_WIDTH:
    case CL_DEVICE_IMAGE2D_MAX_HEIGHT:
    case CL_DEVICE_IMAGE3D_MAX_WIDTH:
    case CL_DEVICE_IMAGE3D_MAX_HEIGHT:
    case CL_DEVICE_IMAGE3D_MAX_DEPTH:
    case CL_DEVICE_IMAGE_MAX_BUFFER_SIZE:
    case CL_DEVICE_IMAGE_MAX_ARRAY_SIZE:
    case CL_DEVICE_IMAGE_PITCH_ALIGNMENT:
    case CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT:
        return simulates("no-images");
    default:
        return false;
    }
}

cl_int feature_info(cl_device_id device, cl_device_info query, size_t room, void *out,
                    size_t *size_out)
{
    if (query == CL_DEVICE_EXTENSIONS)
        return extensions(device, room, out, size_out);
    if (query == CL_DEVICE_EXTENSIONS_WITH_VERSION || query == CL_DEVICE_OPENCL_C_FEATURES)
        return names(device, query, room, out, size_out);
    size_t size = 0;
    if (is_of_what_it_lacks(query) &&
        real.clGetDeviceInfo(device, query, 0, NULL, &size) == CL_SUCCESS)
        return answer(&(cl_ulong){0}, size, room, out, size_out);
    return real.clGetDeviceInfo(device, query, room, out, size_out);
}
