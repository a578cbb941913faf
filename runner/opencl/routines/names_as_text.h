#pragma once

#include <stdio.h>
#include <stdlib.h>

/* The names in `bytes` of cl_name_version, each followed by a space: "SPIR-V", or "SPIR-V_1.2" if
 * `with_versions`. Older headers lack that type. */
static void *names_as_text(const void *list, size_t bytes, cl_uint with_versions)
{
    const struct {
        cl_uint version;
        char name[64];
    } *entries = list;
    size_t count = bytes / sizeof *entries, room = count * 80 + 1, used = 0;
    char *text = calloc(room, 1);
    if (!text)
        exit(2);
    for (size_t i = 0; i < count; i++) {
        unsigned major = entries[i].version >> 22, minor = entries[i].version >> 12 & 1023;
        used +=
            (size_t)(with_versions ? snprintf(text + used, room - used, "%.64s_%u.%u ",
                                              entries[i].name, major, minor)
                                   : snprintf(text + used, room - used, "%.64s ", entries[i].name));
    }
    return text;
}
