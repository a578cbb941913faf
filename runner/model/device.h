/* Questions about a device as results.json describes it. */
#pragma once

#include <jansson.h>

#include "base/text.h"

/* Whether two descriptions agree in platform, name and versions. */
bool is_same_model(const json_t *a, const json_t *b);
const char *platform_name(const json_t *device);
bool is_cpu(const json_t *device);
/* Whether two listed devices may be one piece of hardware, seen through two drivers. */
bool may_share_a_gpu(const json_t *a, const json_t *b);
/* "name (platform, driver version)" */
Label device_label(const json_t *device);
/* Whether the driver failed to load, or died while it listed its devices. */
bool driver_is_broken(const json_t *driver);
