/* A case as a run knows it: what it says of itself, and where it comes from. */
#pragma once

#include "base/mapper.h"
#include "model/case.h"

typedef struct {
    Case about; /* without `run` */
    const char *file, *revision;
    bool is_kernel_file;
    bool is_users; /* so nobody has vetted it, and a worker reads it from `file` */
} Listing;

/* As `list --json` and the `cases` of results.json give it. */
MapFunction map_listing;
void map_rule(Mapper *mapper, const char *key, Rule *rule);
