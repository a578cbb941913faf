/* Turns what the layer recorded of one launch into a kernel file. */
#pragma once

#include "kernel_file/latitude.h"
#include "kernel_file/parameters.h"

typedef struct {
    const char *folder;
    json_t *launch;
    KernelFile *file; /* so far its program, and a test without arguments */
    const char *device;
    Latitude latitude;
    bool is_finished; /* so its outputs are known */
} Record;

/* The folders of the launches that the driver took, in their order. */
json_t *recorded_launches(const char *records);
/* Both set the file's `problem` where there can be none. */
Record open_record(const char *folder);
void add_recorded_arguments(Record *record, Parameters parameters);
void close_record(Record *record);
