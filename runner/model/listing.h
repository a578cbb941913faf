/* A case as a run knows it: what it says of itself, and where it comes from. */
#pragma once

#include "base/mapper.h"
#include "model/case.h"

typedef struct {
    Case about; /* without `run` */
    const char *file, *revision;
    bool is_kernel_file;
    bool is_users;     /* so a worker reads it from `file`, and nobody has vetted it */
    bool is_generated; /* but for the hunt's interpreter, which vouches for this one */
} Listing;

/* As `list --json` and the `cases` of results.json give it. */
MapFunction map_listing;
void map_rule(Mapper *mapper, const char *key, Rule *rule);
