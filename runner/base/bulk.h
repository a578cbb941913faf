/* Bulk data, in files that are named by their hash. */
#pragma once

#include "base/text.h"

/* Puts the bytes into `folder`/data, unless they are there already, and sets `name` to their path
 * from `folder`. The file appears whole or not at all. Returns libuv's error, or 0. */
int store_bulk(const char *folder, const void *bytes, size_t length, Label *name);
