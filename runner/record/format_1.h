/* Adds to a result of format 1 what format 2 says besides. */
#pragma once

#include <jansson.h>

void upgrade_format_1_result(json_t *result, const json_t *device);
