/* What the files of the capture layer share. Each function is safe from any thread. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "capture/records.h"
#include "opencl/entries.h"

/* The next layer, or the loader. */
extern cl_icd_dispatch next;

/* calls.c */
/* Replaces each function of the call table by one that tells of failures and of new objects. */
void watch_all_calls(cl_icd_dispatch *table);
extern cl_icd_dispatch watched;

/* objects.c */
typedef enum { OTHER_OBJECT, MEMORY_OBJECT, SAMPLER_OBJECT, KERNEL_OBJECT } ObjectKind;

enum { MOST_ARGUMENTS = 256 };

typedef struct {
    bool is_set;
    size_t size;
    void *value;     /* NULL where the program gave none */
    ObjectKind kind; /* of the handle that the value holds, if any */
} Argument;

typedef struct {
    Argument *arguments;
    unsigned argument_count;
    uint64_t identity;    /* of its name, source and options; 0 before its first launch */
    const char *obstacle; /* why it cannot be captured, or NULL */
} KernelState;

void lock_layer(void);
void unlock_layer(void);
void note_object(void *handle, ObjectKind kind);
void note_user_event(void);
bool has_pending_user_events(void);
void follow_objects(cl_icd_dispatch *table);
uint64_t identity_of(cl_kernel kernel);
void set_identity(cl_kernel kernel, uint64_t identity);
KernelState copy_of_state(cl_kernel kernel);
void free_state(KernelState *state);

/* output.c */
bool open_records(void);
/* `folder` is NULL for the top one. */
char *record_path(const char *folder, const char *name);
/* False where it is there already, as another process of the program may have made it. */
bool make_record_folder(const char *folder);
bool write_record(const char *folder, const char *name, const void *bytes, size_t length);
/* Adds to a counter that all processes of the capture share, and returns the sum. */
size_t add_to_counter(const char *name, size_t amount);
void tell_left_out(const char *kernel, const char *reason);
/* `details` holds further fields of a JSON object, each behind a comma. */
void tell_failure(const char *function, cl_int code, const char *details);

/* launches.c */
typedef struct {
    cl_command_queue queue;
    cl_kernel kernel;
    cl_uint dims;
    const size_t *offset, *global, *local;
    cl_uint wait_count;
    const cl_event *wait_list;
} Launch;

void follow_launches(cl_icd_dispatch *table);

/* builds.c */
void follow_builds(cl_icd_dispatch *table);

/* origins.c */
typedef struct {
    char *source, *options; /* "" where the driver does not tell */
    char *header_options;   /* by which the source finds the headers that came as programs */
} Origin;

/* All NULL where there is no memory for it. */
Origin origin_of(cl_program program, cl_device_id device);
void free_origin(Origin *origin);
/* For a new program, which may have the handle of a released one. */
void forget_origin(cl_program program);
void follow_origins(cl_icd_dispatch *table);

/* facts.c */
typedef struct {
    char *name, *source, *options, *device; /* "" where the driver does not tell */
} KernelTexts;

KernelTexts texts_of(const Launch *launch);
/* As the driver tells them. NULL where there is no memory. */
char *source_of(cl_program program);
char *options_of(cl_program program, cl_device_id device);
void free_texts(KernelTexts *texts);
void print_geometry(FILE *json, const Launch *launch);
void tell_failed_launch(const Launch *launch, cl_int code);

/* recording.c */
typedef struct Recording Recording;
bool save_texts(const char *folder, const KernelTexts *texts);
/* Writes all that the launch starts from. NULL, and a reason, where it cannot. */
Recording *begin_recording(const Launch *launch, const KernelTexts *texts, const char *folder,
                           const char **reason);
/* `event` is the launch's, or NULL where the driver refused it. */
void end_recording(Recording *recording, cl_event event);
