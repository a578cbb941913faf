/* What the two halves of the kernel-file writer share. */
#pragma once

#include "kernel_file/kernel_file.h"

typedef struct {
    Text text;
    size_t line_start;
    const char *path;  /* data files go beside it; NULL to list all data */
    json_t *new_files; /* the paths of the data files that were not there before */
    char *problem;     /* the first one */
    size_t longest_list;
} Writer;

PRINTF_LIKE(2) void cannot_write(Writer *writer, const char *cause, ...);
void write_argument(Writer *writer, const FileTest *test, const FileArgument *argument);
