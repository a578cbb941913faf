/* Where each system keeps its loader and its drivers. Nothing here calls OpenCL. */
#pragma once

#include <jansson.h>

#if defined(_WIN32)
#define SYSTEM_LOADER "OpenCL.dll"
#elif defined(__APPLE__)
#define SYSTEM_LOADER "/System/Library/Frameworks/OpenCL.framework/OpenCL"
#else
#define SYSTEM_LOADER "libOpenCL.so.1"
#endif

/* Names the driver that a worker opens in place of the loader, where that cannot be shown one
 * driver and no other. */
#define DIRECT_DRIVER_VARIABLE "CLCANARY_DIRECT_DRIVER"

#ifdef _WIN32
/* The driver libraries in the registry, as an array. */
json_t *libraries_in_registry(void);
#endif
