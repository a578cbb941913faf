#pragma once

/* What in_threads() gives each thread. The work says what `number`, `objects` and `results` are. */
typedef struct ThreadJob {
    cl_int (*work)(const struct ThreadJob *job);
    cl_uint index, number;
    cl_context context;
    cl_device_id device;
    cl_command_queue queue;
    void *const *objects;
    const char *source;
    cl_uint *results;
    cl_int code;
    volatile int is_ready, may_start;
} ThreadJob;

typedef cl_int (*ThreadWork)(const ThreadJob *job);

/* Ends the work at the first error. MADE is for a statement that sets a variable `code`. */
#define TRIED(call) \
    do { \
        cl_int returned_code = (call); \
        if (returned_code != CL_SUCCESS) \
            return returned_code; \
    } while (0)
#define MADE(statement) TRIED(((statement), code))
