#include "opencl/inventory.h"

#include <stdlib.h>

#include "base/event_pipe.h"
#include "base/files.h"
#include "base/json.h"
#include "base/memory.h"
#include "model/codes.h"
#include "model/device.h"
#include "opencl/device_facts.h"
#include "opencl/entries.h"

enum { MOST_PLATFORMS = 64, MOST_DEVICES = 256 };

typedef struct {
    cl_platform_id platform;
    cl_device_id device;
    json_t *identity;
} Entry;

typedef struct {
    Entry *entries;
    size_t count;
    cl_uint platform_count;
    Label problem; /* why a list came back empty */
} Inventory;

static void add_device(Inventory *inventory, cl_platform_id platform, cl_device_id device)
{
    json_t *identity = identify_device(platform, device);
    size_t twins = 0; /* two cards of one model differ in nothing else */
    for (size_t i = 0; i < inventory->count; i++)
        twins += is_same_model(inventory->entries[i].identity, identity);
    put(identity, "twin", json_count(twins));
    inventory->entries = grow(inventory->entries, inventory->count, sizeof(Entry));
    inventory->entries[inventory->count++] = (Entry){platform, device, identity};
}

static Inventory take_inventory(void)
{
    Inventory inventory = {0};
    cl_platform_id platforms[MOST_PLATFORMS];
    send_doing("clGetPlatformIDs");
    cl_int code = cl.clGetPlatformIDs(MOST_PLATFORMS, platforms, &inventory.platform_count);
    if (code != CL_SUCCESS)
        inventory.platform_count = 0;
    inventory.problem = label("clGetPlatformIDs returned %s", code_label(code).text);

    for (cl_uint p = 0; p < MIN_OF(inventory.platform_count, MOST_PLATFORMS); p++) {
        cl_device_id devices[MOST_DEVICES];
        cl_uint count = 0;
        send_doing("clGetDeviceIDs");
        /* Any error means no device: Apple answers CL_INVALID_VALUE where there is none. */
        code = cl.clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, MOST_DEVICES, devices, &count);
        inventory.problem = label("clGetDeviceIDs returned %s", code_label(code).text);
        for (cl_uint d = 0; code == CL_SUCCESS && d < MIN_OF(count, MOST_DEVICES); d++)
            add_device(&inventory, platforms[p], devices[d]);
    }
    return inventory;
}

static void free_inventory(Inventory *inventory)
{
    for (size_t i = 0; i < inventory->count; i++)
        json_decref(inventory->entries[i].identity);
    free(inventory->entries);
}

void list_devices(const char *library)
{
    Inventory inventory = take_inventory();
    for (size_t i = 0; i < inventory.count; i++) {
        const Entry *entry = &inventory.entries[i];
        send_event("device", describe_device(entry->identity, entry->device));
    }

    json_t *driver = json_pack("{ss ss}", "status", "ok", "message", "");
    char *problem = NULL, *path = NULL;
    if (*library) {
        /* Loaders pass over a library that does not load, and keep the cause to themselves. */
        send_doing("dlopen");
        path = locate_driver(library, &problem);
    }
    if (path) {
        put_text(driver, "path", path);
        put_text(driver, "stamp", file_stamp(path).text);
    }
    if (problem && !inventory.platform_count) {
        put_text(driver, "status", "load_failed");
        put_format(driver, "message", "The library does not load: %s", problem);
    } else if (!inventory.count) {
        put_text(driver, "status", inventory.platform_count ? "no_devices" : "no_platform");
        put_format(driver, "message", "It offers no %s: %s.",
                   inventory.platform_count ? "device" : "platform", inventory.problem.text);
    }
    free(problem);
    free(path);
    free_inventory(&inventory);
    send_doing("clGetExtensionFunctionAddress");
    send_event("listed", json_pack("{so so}", "driver", driver, "loader", describe_loader()));
}

bool find_device(const json_t *description, cl_platform_id *platform, cl_device_id *device)
{
    Inventory inventory = take_inventory();
    bool is_found = false;
    for (size_t i = 0; i < inventory.count && !is_found; i++) {
        const Entry *entry = &inventory.entries[i];
        is_found = is_same_model(entry->identity, description) &&
                   get_count(entry->identity, "twin") == get_count(description, "twin");
        *platform = entry->platform;
        *device = entry->device;
    }
    free_inventory(&inventory);
    return is_found;
}
