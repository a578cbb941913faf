#pragma once

#include <jansson.h>

/* The devices in the output of clinfo, with the fields of results.json that a launch depends on. It
 * reads the usual form, that of --raw, and AMD's, also where a forum has squeezed the spaces. */
json_t *devices_in_clinfo(const char *text);
