/* Puts included files in place, so that a program is one text that builds on any machine. */
#pragma once

#include "kernel_file/kernel_file.h"

typedef struct {
    const char *text;
    const char *path;      /* of the text, or NULL where it lies in no folder */
    unsigned lines_before; /* in the file that `path` names */
    bool only_looks;       /* finds the included files, and makes no source */
    bool takes_all;        /* also what a relative -I finds, and refuses what it cannot follow */
    uint64_t *digest;      /* gets the text of each included file; may be NULL */
} Inclusion;

/* Goes by the file's `options`. Sets `source` or `problem`, and adds to the file's lists. */
void place_includes(KernelFile *file, const Inclusion *inclusion);
/* Does nothing where there is no such file. */
void add_used_path(KernelFile *file, const char *path);
