/* The -I folders among a program's build options. */
#pragma once

#include <jansson.h>

/* In their order and without quotes, as an array. */
json_t *include_folders(const char *options);
/* An absolute folder exists on one machine only, and may hold a user's name. */
char *without_absolute_folders(const char *options);
