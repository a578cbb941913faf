/* The switches, and the entry points that make this library an ICD. */
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "simulation.h"

#define EXPORTED __attribute__((visibility("default")))

enum { MOST_SWITCHES = 32 };

cl_icd_dispatch real;
static cl_icd_dispatch hidden;
static char switches[MOST_SWITCHES][512];
static cl_platform_id wrapped_platform;

static const char *value_in(const char *given, const char *name)
{
    size_t length = strlen(name);
    bool is_it = strncmp(given, name, length) == 0 && strchr("=", given[length]);
    return is_it ? given + length + (given[length] == '=') : NULL;
}

const char *switch_text(const char *name)
{
    const char *value = NULL;
    for (size_t i = 0; !value && i < MOST_SWITCHES; i++)
        value = value_in(switches[i], name);
    for (size_t i = 0; !value && mac_switch(i); i++)
        value = value_in(mac_switch(i), name);
    return value;
}

bool simulates(const char *name)
{
    return switch_text(name) != NULL;
}

size_t switch_number(const char *name, size_t otherwise)
{
    const char *text = switch_text(name);
    return text ? strtoull(text, NULL, 0) : otherwise;
}

__attribute__((constructor)) static void read_switches(void)
{
    Dl_info self;
    char path[4096];
    dladdr(switches, &self);
    snprintf(path, sizeof path, "%s.conf", self.dli_fname);
    FILE *file = fopen(path, "r");
    for (int i = 0; file && i < MOST_SWITCHES && fscanf(file, "%511s", switches[i]) == 1; i++)
        continue;
    if (file)
        fclose(file);
    misbehave_at("load");
}

__attribute__((destructor)) static void at_exit(void)
{
    misbehave_at("exit");
}

cl_int answer(const void *value, size_t size, size_t room, void *out, size_t *size_out)
{
    if (out && room < size)
        return CL_INVALID_VALUE;
    if (out)
        memcpy(out, value, size);
    if (size_out)
        *size_out = size;
    return CL_SUCCESS;
}

void *refuse(cl_int *code, cl_int reason)
{
    if (code)
        *code = reason;
    return NULL;
}

/* In version 2 of cl_khr_icd a table need hold no entry: a loader asks for each by name. */
static void leave_only_tags(cl_icd_dispatch *table)
{
    const uint64_t tag = 0x4F50454E434C3331;
    hidden = *table;
    memset(table, 0, sizeof *table);
    memcpy(&table->clGetPlatformIDs, &tag, sizeof table->clGetPlatformIDs);
    if (!simulates("only-one-tag"))
        memcpy(&table->clUnloadCompiler, &tag, sizeof table->clUnloadCompiler);
}

static void wrap_real_driver(void)
{
    const char *name = switch_text("wraps");
    void *library = dlopen(name ? name : "libpocl.so.2", RTLD_NOW);
    if (!library)
        return;
    union {
        void *address;
        void *(*look_up)(const char *);
        clIcdGetPlatformIDsKHR_fn list;
    } entry = {dlsym(library, "clGetExtensionFunctionAddress")};
    entry.address = entry.look_up("clIcdGetPlatformIDsKHR");
    if (entry.list(1, &wrapped_platform, NULL) != CL_SUCCESS)
        return;

    /* Every object of the driver starts with a pointer to this one table. */
    cl_icd_dispatch *table = *(cl_icd_dispatch **)wrapped_platform;
    real = *table;
    size_t before = (uintptr_t)table % (uintptr_t)sysconf(_SC_PAGESIZE);
    mprotect((char *)table - before, before + sizeof *table, PROT_READ | PROT_WRITE);
    if (!simulates("transparent")) {
        patch_device(table);
        patch_sources(table);
        patch_kernels(table);
        patch_launches(table);
        patch_commands(table);
        patch_images(table);
    }
    patch_any_call(table);
    if (simulates("icd-2"))
        leave_only_tags(table);
}

/* Enough to list a device. */
static void *entry_by_name(cl_platform_id platform, const char *name)
{
    (void)platform;
    void *entry = NULL;
    if (strcmp(name, "clGetPlatformInfo") == 0)
        memcpy(&entry, &hidden.clGetPlatformInfo, sizeof entry);
    if (strcmp(name, "clGetDeviceIDs") == 0)
        memcpy(&entry, &hidden.clGetDeviceIDs, sizeof entry);
    if (strcmp(name, "clGetDeviceInfo") == 0)
        memcpy(&entry, &hidden.clGetDeviceInfo, sizeof entry);
    return entry;
}

static cl_int take_dispatch_data(cl_platform_id platform, void *data)
{
    return platform && data ? CL_SUCCESS : CL_INVALID_VALUE;
}

static cl_int list_platforms(cl_uint room, cl_platform_id *platforms, cl_uint *count)
{
    if (!wrapped_platform && !simulates("no-platform"))
        wrap_real_driver();
    if (platforms && room)
        *platforms = wrapped_platform;
    if (count)
        *count = wrapped_platform != NULL;
    return wrapped_platform ? CL_SUCCESS : CL_PLATFORM_NOT_FOUND_KHR;
}

static cl_int ask_platform(cl_platform_id platform, cl_platform_info query, size_t room, void *out,
                           size_t *size_out)
{
    return (*(cl_icd_dispatch **)platform)->clGetPlatformInfo(platform, query, room, out, size_out);
}

EXPORTED void *clGetExtensionFunctionAddress(const char *name)
{
    union {
        void *address;
        clIcdGetPlatformIDsKHR_fn list;
        cl_int (*ask)(cl_platform_id, cl_platform_info, size_t, void *, size_t *);
        void *(*find)(cl_platform_id, const char *);
        cl_int (*take)(cl_platform_id, void *);
    } entry = {NULL};
    if (simulates("icd-2") && strcmp(name, "clIcdGetFunctionAddressForPlatformKHR") == 0)
        entry.find = entry_by_name;
    if (simulates("icd-2") && strcmp(name, "clIcdSetPlatformDispatchDataKHR") == 0)
        entry.take = take_dispatch_data;
    if (strcmp(name, "clIcdGetPlatformIDsKHR") == 0)
        entry.list = list_platforms;
    if (strcmp(name, "clGetPlatformInfo") == 0)
        entry.ask = ask_platform;
    return entry.address;
}
