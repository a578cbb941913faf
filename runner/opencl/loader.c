#include "opencl/loader.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "base/files.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/os.h"
#include "opencl/installation.h"

cl_icd_dispatch cl;

#define ENTRY(name) \
    { \
#name, (void **)&cl.name \
    }

static const struct {
    const char *name;
    void **slot;
} entries[] = {
    ENTRY(clBuildProgram),
    ENTRY(clCompileProgram),
    ENTRY(clCreateBuffer),
    ENTRY(clCreateCommandQueue),
    ENTRY(clCreateContext),
    ENTRY(clCreateImage),
    ENTRY(clCreateImage2D),
    ENTRY(clCreateKernel),
    ENTRY(clCreateProgramWithBuiltInKernels),
    ENTRY(clCreateProgramWithSource),
    ENTRY(clCreateSampler),
    ENTRY(clCreateSubBuffer),
    ENTRY(clCreateUserEvent),
    ENTRY(clEnqueueCopyBufferRect),
    ENTRY(clEnqueueFillBuffer),
    ENTRY(clEnqueueFillImage),
    ENTRY(clEnqueueMapBuffer),
    ENTRY(clEnqueueNDRangeKernel),
    ENTRY(clEnqueueReadBuffer),
    ENTRY(clEnqueueReadImage),
    ENTRY(clEnqueueUnmapMemObject),
    ENTRY(clEnqueueWriteBuffer),
    ENTRY(clFinish),
    ENTRY(clFlush),
    ENTRY(clGetDeviceIDs),
    ENTRY(clGetDeviceInfo),
    ENTRY(clGetEventInfo),
    ENTRY(clGetEventProfilingInfo),
    ENTRY(clGetExtensionFunctionAddress),
    ENTRY(clGetKernelInfo),
    ENTRY(clGetKernelWorkGroupInfo),
    ENTRY(clGetPlatformIDs),
    ENTRY(clGetPlatformInfo),
    ENTRY(clGetProgramBuildInfo),
    ENTRY(clGetSupportedImageFormats),
    ENTRY(clLinkProgram),
    ENTRY(clReleaseCommandQueue),
    ENTRY(clReleaseEvent),
    ENTRY(clReleaseKernel),
    ENTRY(clReleaseMemObject),
    ENTRY(clReleaseProgram),
    ENTRY(clReleaseSampler),
    ENTRY(clSetEventCallback),
    ENTRY(clSetKernelArg),
    ENTRY(clSetUserEventStatus),
    ENTRY(clWaitForEvents),
};

static uv_lib_t loader;
static bool is_direct;

static cl_int CL_API_CALL list_no_platform(cl_uint room, cl_platform_id *platforms, cl_uint *count)
{
    (void)room, (void)platforms, (void)count;
    return CL_PLATFORM_NOT_FOUND_KHR;
}

/* Does a loader's work for one driver: every object of an ICD starts with its table of calls.
 * Like a loader it passes over a library that does not load; locate_driver() tells why. */
static void open_driver_directly(const char *library)
{
    union {
        void *address;
        void *(CL_API_CALL *call)(const char *);
    } look_up = {NULL};
    union {
        void *address;
        cl_int(CL_API_CALL *call)(cl_uint, cl_platform_id *, cl_uint *);
    } list = {NULL};
    if (!uv_dlopen(library, &loader) &&
        !uv_dlsym(&loader, "clGetExtensionFunctionAddress", &look_up.address))
        list.address = look_up.call("clIcdGetPlatformIDsKHR");

    cl_platform_id platform = NULL;
    if (list.address && list.call(1, &platform, NULL) == CL_SUCCESS && platform) {
        /* Entry by entry, since an older driver's table is shorter than ours. */
        const char *table = *(const char **)platform;
        for (size_t i = 0; i < COUNT_OF(entries); i++)
            *entries[i].slot = *(void *const *)(table + ((char *)entries[i].slot - (char *)&cl));
    }
    cl.clGetPlatformIDs = platform ? list.call : list_no_platform;
    is_direct = true;
}

/* As a phrase: Windows ends it with a full stop and a line break. */
static char *why_not_loaded(const uv_lib_t *library)
{
    char *reason = copy_text(uv_dlerror(library));
    if (ends_with(trim(reason), "."))
        *strrchr(reason, '.') = '\0';
    return reason;
}

static char *open_named_loader(const char *name)
{
    if (uv_dlopen(name, &loader))
        return why_not_loaded(&loader);
    for (size_t i = 0; i < COUNT_OF(entries); i++)
        uv_dlsym(&loader, entries[i].name, entries[i].slot);
    return cl.clGetPlatformIDs ? NULL : format("%s has no clGetPlatformIDs", name);
}

char *open_loader(void)
{
    char *driver = path_variable(DIRECT_DRIVER_VARIABLE);
    if (driver) {
        open_driver_directly(driver);
        free(driver);
        return NULL;
    }
    char *chosen = path_variable("CLCANARY_LOADER");
    char *problem = open_named_loader(chosen ? chosen : SYSTEM_LOADER);
    free(chosen);
    return problem;
}

json_t *describe_loader(void)
{
    if (is_direct)
        return json_object();
    void *symbol = NULL;
    uv_dlsym(&loader, "clGetPlatformIDs", &symbol);
    char *path = os_library_of(symbol);
    json_t *description = json_pack("{so}", "library", json_text(path ? path : SYSTEM_LOADER));
    free(path);

    union {
        void *address;
        cl_int(CL_API_CALL *call)(cl_uint, size_t, void *, size_t *);
    } info = {cl.clGetExtensionFunctionAddress
                  ? cl.clGetExtensionFunctionAddress("clGetICDLoaderInfoOCLICD")
                  : NULL};
    /* The queries 1 to 4 of cl_loader_info, which old headers do not name. */
    static const char *const keys[] = {"opencl_version", "version", "name", "vendor"};
    for (cl_uint i = 0; info.address && i < COUNT_OF(keys); i++) {
        char text[256] = "";
        if (info.call(i + 1, sizeof text - 1, text, NULL) == CL_SUCCESS)
            put_text(description, keys[i], text);
    }
    return description;
}

char *locate_driver(const char *library, char **problem)
{
    static uv_lib_t driver;
    void *symbol = NULL;
    if (uv_dlopen(library, &driver) ||
        (uv_dlsym(&driver, "clGetExtensionFunctionAddress", &symbol) &&
         uv_dlsym(&driver, "clIcdGetPlatformIDsKHR", &symbol))) {
        *problem = why_not_loaded(&driver);
        return NULL;
    }
    return os_library_of(symbol);
}
