/* Where each system keeps its loader and its drivers. Nothing here calls OpenCL. */
#pragma once

#include <jansson.h>

#include "base/os.h"

#if defined(_WIN32)
#define SYSTEM_LOADER "OpenCL.dll"
#elif defined(OS_IS_MACOS)
#define SYSTEM_LOADER MACOS_LIBRARY "/Frameworks/OpenCL.framework/OpenCL"
#else
#define SYSTEM_LOADER "libOpenCL.so.1"
#endif

#ifdef OS_IS_MACOS
#define OCLGRIND_LIBRARY "liboclgrind-rt.dylib"
#else
#define OCLGRIND_LIBRARY "liboclgrind-rt-icd.so"
#endif

/* Names the driver that a worker opens in place of the loader, where that cannot be shown one
 * driver and no other. */
#define DIRECT_DRIVER_VARIABLE "CLCANARY_DIRECT_DRIVER"

#ifdef _WIN32
/* The driver libraries in the registry, as an array. */
json_t *libraries_in_registry(void);
#endif
