#include "opencl/loader.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "base/files.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/os.h"
#include "opencl/entries.h"
#include "opencl/installation.h"

static uv_lib_t loader;
static bool is_direct;

static cl_int CL_API_CALL list_no_platform(cl_uint room, cl_platform_id *platforms, cl_uint *count)
{
    (void)room, (void)platforms, (void)count;
    return CL_PLATFORM_NOT_FOUND_KHR;
}

typedef void *CL_API_CALL LookUp(const char *name);

/* What an ICD 2 driver has in its table in place of clGetPlatformIDs and clUnloadCompiler. */
static bool is_icd_2_tag(const void *table, size_t offset)
{
    uintptr_t entry;
    memcpy(&entry, (const char *)table + offset, sizeof entry);
    return entry == (sizeof entry == 8 ? (uintptr_t)0x4F50454E434C3331 : 0x434C3331);
}

/* In version 2 of cl_khr_icd a driver hands out its entries by name, and its table may hold nothing
 * but the tags. Returns false for one that a loader must pass over. */
static bool take_entries_by_name(LookUp *look_up, cl_platform_id platform)
{
    union {
        void *address;
        void *(CL_API_CALL *call)(cl_platform_id, const char *);
    } entry_of = {look_up("clIcdGetFunctionAddressForPlatformKHR")};
    union {
        void *address;
        cl_int(CL_API_CALL *call)(cl_platform_id, void *);
    } set_data = {look_up("clIcdSetPlatformDispatchDataKHR")};
    if (!entry_of.address || !set_data.address)
        return false;
    for (const CallRow *row = call_rows; row->name; row++)
        *entry_in(&cl, row) = entry_of.call(platform, row->name);
    set_data.call(platform, &cl);
    return true;
}

/* Every object of an ICD starts with a pointer to its table of calls. */
static bool take_entries(LookUp *look_up, cl_platform_id platform)
{
    const void *table = *(const void **)platform;
    int tags = is_icd_2_tag(table, offsetof(cl_icd_dispatch, clGetPlatformIDs)) +
               is_icd_2_tag(table, offsetof(cl_icd_dispatch, clUnloadCompiler));
    if (tags)
        return tags == 2 && take_entries_by_name(look_up, platform);
    /* Entry by entry, since an older driver's table is shorter than ours. */
    char text[1024] = "";
    ((const cl_icd_dispatch *)table)
        ->clGetPlatformInfo(platform, CL_PLATFORM_VERSION, sizeof text - 1, text, NULL);
    unsigned version = parse_opencl_version(text, "OpenCL ");
    for (const CallRow *row = call_rows; row->name; row++)
        if (row->signature.since <= MAX_OF(version, 100))
            *entry_in(&cl, row) = *entry_in(table, row);
    return true;
}

/* Does a loader's work for one driver. Like a loader it passes over a library that does not load;
 * locate_driver() tells why. */
static void open_driver_directly(const char *library)
{
    union {
        void *address;
        LookUp *call;
    } look_up = {NULL};
    union {
        void *address;
        cl_int(CL_API_CALL *call)(cl_uint, cl_platform_id *, cl_uint *);
    } list = {NULL};
    if (!uv_dlopen(library, &loader) &&
        !uv_dlsym(&loader, "clGetExtensionFunctionAddress", &look_up.address))
        list.address = look_up.call("clIcdGetPlatformIDsKHR");

    cl_platform_id platform = NULL;
    bool is_usable = list.address && list.call(1, &platform, NULL) == CL_SUCCESS && platform &&
                     take_entries(look_up.call, platform);
    cl.clGetPlatformIDs = is_usable ? list.call : list_no_platform;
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
    for (const CallRow *row = call_rows; row->name; row++)
        uv_dlsym(&loader, row->name, entry_in(&cl, row));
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
