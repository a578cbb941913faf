/* The drivers that Windows has registered, in the places where Khronos's loader looks. */
#include <stdlib.h>
#include <uv.h>

/* This needs windows.h, which uv.h includes in the order that Winsock asks for. */
#include <cfgmgr32.h>

#include "base/json.h"
#include "base/memory.h"
#include "base/os.h"
#include "opencl/installation.h"

enum { LONGEST_PATH = 32768 };

static void add_library(json_t *libraries, const wchar_t *name)
{
    char *library = os_to_utf8(name);
    json_array_append_new(libraries, json_text(library));
    free(library);
}

/* Each value's name is a library, and anything but a DWORD of 0 switches it off. */
static void add_vendors_key(json_t *libraries)
{
    HKEY key;
    if (RegOpenKeyExW(HKEY_LOCAL_MACHINE, L"SOFTWARE\\Khronos\\OpenCL\\Vendors", 0, KEY_READ, &key))
        return;
    for (DWORD index = 0;; index++) {
        wchar_t name[LONGEST_PATH];
        DWORD length = LONGEST_PATH, type, value, size = sizeof value;
        LSTATUS error =
            RegEnumValueW(key, index, name, &length, NULL, &type, (BYTE *)&value, &size);
        if (error && error != ERROR_MORE_DATA)
            break;
        if (!error && type == REG_DWORD && value == 0)
            add_library(libraries, name);
    }
    RegCloseKey(key);
}

static void add_device_key(json_t *libraries, wchar_t *device_id)
{
    DEVINST device;
    HKEY key;
    if (CM_Locate_DevNodeW(&device, device_id, CM_LOCATE_DEVNODE_NORMAL) ||
        CM_Open_DevNode_Key(device, KEY_QUERY_VALUE, 0, RegDisposition_OpenExisting, &key,
                            CM_REGISTRY_SOFTWARE))
        return;
    wchar_t name[LONGEST_PATH];
    DWORD size = sizeof name;
    if (!RegGetValueW(key, NULL, L"OpenCLDriverName", RRF_RT_REG_SZ | RRF_RT_REG_MULTI_SZ, NULL,
                      name, &size))
        add_library(libraries, name);
    RegCloseKey(key);
}

static void add_device_class(json_t *libraries, const wchar_t *class_id)
{
    ULONG length, filter = CM_GETIDLIST_FILTER_CLASS | CM_GETIDLIST_FILTER_PRESENT;
    if (CM_Get_Device_ID_List_SizeW(&length, class_id, filter))
        return;
    wchar_t *ids = allocate(((size_t)length + 1) * sizeof *ids);
    if (!CM_Get_Device_ID_ListW(class_id, ids, length, filter))
        for (wchar_t *id = ids; *id; id += wcslen(id) + 1)
            add_device_key(libraries, id);
    free(ids);
}

json_t *libraries_in_registry(void)
{
    json_t *libraries = json_array();
    add_device_class(libraries, L"{4d36e968-e325-11ce-bfc1-08002be10318}"); /* display adapters */
    add_device_class(libraries, L"{5c4c3332-344d-483c-8739-259e934c9cc8}"); /* their components */
    add_vendors_key(libraries);
    return libraries;
}
