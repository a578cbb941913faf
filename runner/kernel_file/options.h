/* The -I folders and -D macros among a program's build options. */
#pragma once

#include <jansson.h>

#include "base/text.h"

/* In their order and without quotes, as an array. */
json_t *include_folders(const char *options);
/* An absolute folder exists on one machine only, and may hold a user's name. */
char *without_absolute_folders(const char *options);
/* Without its quotes. NULL where no -D gives it one. */
char *value_of_macro(const char *options, const char *name);
/* In a kernel file's header '#' starts a comment, so macros that hold one become lines of source.
 */
char *without_hash_macros(const char *options, Text *definitions);
