/* Finds and describes the platforms and devices that the loader shows this process. */
#pragma once

#include "opencl/loader.h"

/* Sends a "device" event for each device, and then "listed". */
void list_devices(const char *library);
/* Finds a device again from its description: by its names and versions, never by its place. */
bool find_device(const json_t *description, cl_platform_id *platform, cl_device_id *device);
