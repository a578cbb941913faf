/* Bulk data, in files that are named by their hash. */
#pragma once

#include "base/text.h"

/* Writes a file whose name comes from its contents, unless it is there already. It appears whole or
 * not at all. Returns libuv's error, or 0. */
int store_once(const char *path, const void *bytes, size_t length);
/* The same in `folder`/data. Sets `name` to the file's path from `folder`. */
int store_bulk(const char *folder, const void *bytes, size_t length, Label *name);
