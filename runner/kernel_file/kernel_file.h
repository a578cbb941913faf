/* A case in piglit's program-test format. See docs/kernel-files.md. */
#pragma once

#include "base/files.h"
#include "base/json.h"
#include "base/memory.h"
#include "model/case.h"
#include "model/data.h"
#include "model/geometry.h"
#include "model/opencl_headers.h"

#define LARGEST_KERNEL_FILE (16 * MEBIBYTE)
#define MOST_BYTES_IN_A_TEST (256 * MEBIBYTE)

typedef enum {
    ARGUMENT_VALUE,
    ARGUMENT_BUFFER,
    ARGUMENT_NULL_BUFFER, /* a size and no memory: how the format gives a local argument */
    ARGUMENT_IMAGE,
    ARGUMENT_SAMPLER,
} ArgumentKind;

typedef struct {
    ArgumentKind kind;
    unsigned index, line;
    bool is_output;
    Data data;
    cl_image_format format;
    size_t width, height;
    bool is_normalized;
    cl_uint addressing, filter;
} FileArgument;

typedef struct {
    const char *name, *kernel;
    unsigned line, dims;
    Range global, local, offset; /* as written, whatever `dims` says */
    bool expects_wrong_data;
    FileArgument *arguments;
    size_t argument_count;
} FileTest;

typedef struct {
    Arena arena;
    const char *name;    /* of the file, for messages */
    const char *problem; /* "file:line: cause", or NULL for a sound file */
    Label revision;

    Case about;
    Leniency leniency;
    const char *source, *source_path, *options;
    const char *device_extensions, *platform_extensions, *features;
    const char *device_pattern, *platform_pattern;
    unsigned oldest_c_version, newest_c_version;
    bool needs_images, needs_full_profile, expects_build_failure;
    FileTest *tests;
    size_t test_count;
} KernelFile;

/* What only `list` needs stops before the tests, which can be long. */
typedef enum { READ_CONFIG, READ_ALL } Extent;

/* These always return a file; look at its `problem`. */
KernelFile *parse_kernel_file(const char *path, const char *text, Extent extent);
KernelFile *read_kernel_file(const char *path, Extent extent);
void free_kernel_file(KernelFile *file);
bool is_kernel_file_name(const char *path);
