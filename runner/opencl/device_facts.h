/* What a vendor asks about a device, in the form that results.json keeps. */
#pragma once

#include "opencl/loader.h"

/* Names and versions only. */
json_t *identify_device(cl_platform_id platform, cl_device_id device);
/* The identity, with the device's type, limits and extensions. */
json_t *describe_device(const json_t *identity, cl_device_id device);
