/* Kernel files that the user names, one by one or by their folder. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

/* Adds the kernel files at `path` to `found`, an object of paths by case id. Returns false where
 * nothing is at `path`, and ends the program for two files with one id or a folder that
 * cannot be read. */
bool find_user_files(json_t *found, const char *path);
