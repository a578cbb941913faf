#pragma once

#include <string.h>

/* Points at the version of `name` in a list of cl_name_version, or else at a zero. */
static void *listed_version(void *list, size_t list_size, const char *name)
{
    static cl_uint none;
    const size_t entry_size = sizeof(cl_uint) + 64;
    for (size_t at = 0; at + entry_size <= list_size; at += entry_size)
        if (strncmp((char *)list + at + sizeof(cl_uint), name, 64) == 0)
            return (char *)list + at;
    return &none;
}
