/* A case in piglit's program-test format. See docs/kernel-files.md. */
#pragma once

#include "base/files.h"
#include "base/json.h"
#include "base/memory.h"
#include "model/case.h"
#include "model/data.h"
#include "model/geometry.h"
#include "model/opencl_headers.h"

#define LARGEST_KERNEL_FILE (16 * MEBIBYTE) /* also of a program with all that it includes */
#define MOST_BYTES_IN_A_TEST (256 * MEBIBYTE)
#define MOST_BYTES_IN_A_FILE (1024 * MEBIBYTE) /* listed, or read from data files */

/* How the message of such a skipped test starts. */
#define LAUNCH_DOES_NOT_FIT "The launch does not fit this device"

typedef enum {
    ARGUMENT_VALUE,
    ARGUMENT_BUFFER,
    ARGUMENT_NULL_BUFFER, /* a size and no memory: a local argument, or a NULL pointer */
    ARGUMENT_IMAGE,
    ARGUMENT_SAMPLER,
    ARGUMENT_ALIAS,      /* the very object that `parent` is */
    ARGUMENT_SUB_BUFFER, /* `bytes` of `parent`, from `origin` on */
} ArgumentKind;

/* Buffers that are no argument of the kernel have a name, and an index from here on. */
enum { FIRST_NAMED_BUFFER = 65536 };

/* One arg_in or arg_out entry. An index may have one of each. */
typedef struct {
    ArgumentKind kind;
    unsigned index, line;
    bool is_output;
    Data data; /* a struct is held as its bytes */
    cl_image_format format;
    size_t width, height; /* as in cl_image_desc: 0 for a side that the image type lacks */
    bool is_normalized;
    cl_uint addressing, filter;

    cl_mem_object_type image_type;
    size_t depth, array_size;
    /* As written: "float4" or "struct{char,int}". Where it is NULL, the writer goes by `data`. */
    const char *type_name;
    const char *name; /* of a buffer that is no argument */
    unsigned parent;  /* an index. A sub-buffer's is a buffer, and an alias's is no alias */
    size_t origin, bytes;
    bool is_null_pointer; /* a NULL buffer whose parameter is declared global or constant */
    bool may_vary;        /* an output for which other values are only a note */
} FileArgument;

typedef struct {
    const char *name, *kernel;
    unsigned line, dims;
    Range global, local, offset; /* each has `dims` sides, or none for NULL */
    bool expects_wrong_data;
    FileArgument *arguments;
    size_t argument_count;
} FileTest;

/* An `#include "name"` that is neither beside its file nor in an -I folder. It may stand in an
 * #if that is false, so it is a mistake only once the build has failed. */
typedef struct {
    const char *name;
    const char *file; /* as compiler messages call it */
    unsigned line;
} MissingInclude;

typedef struct {
    Arena arena;
    const char *name;    /* of the file, for messages */
    const char *problem; /* "file:line: cause", or NULL for a sound file */
    Label revision;

    Case about;
    Leniency leniency;
    const char *source; /* with the included files in place */
    const char *source_path, *options;
    const char *device_extensions, *platform_extensions, *features; /* separated by spaces */
    const char *device_pattern, *platform_pattern;
    unsigned oldest_c_version, newest_c_version;
    bool needs_images, needs_full_profile, expects_build_failure;
    FileTest *tests;
    size_t test_count;

    bool needs_float_subnormals, needs_half_subnormals;
    bool has_header;
    bool is_for_reading; /* so the writer lists few values, and puts the rest in data files */
    const char *portable_options; /* `options` without the absolute -I folders */
    MissingInclude *missing_includes;
    size_t missing_include_count;
    const char **used_paths; /* the real paths of program_source_file and of included files */
    size_t used_path_count;
} KernelFile;

typedef enum {
    READ_CONFIG,     /* what `list` needs: the revision, but neither tests nor source */
    READ_ALL,        /* what a run needs: all but the revision */
    READ_USED_PATHS, /* as READ_CONFIG, without the revision */
} Extent;

/* These always return a file; look at its `problem`. */
KernelFile *parse_kernel_file(const char *path, const char *text, Extent extent);
KernelFile *read_kernel_file(const char *path, Extent extent);
bool is_kernel_file_name(const char *path);

/* For building a file in memory. It owns its tests, their arguments and what its arena holds.
 * A pointer that these return lasts until the next test or argument is added. */
KernelFile *new_kernel_file(const char *name);
FileTest *add_file_test(KernelFile *file, FileTest test);
FileArgument *add_file_argument(FileTest *test, FileArgument argument);
void free_kernel_file(KernelFile *file);

/* The entry that says what an index starts out as: its arg_in, or else its arg_out, or NULL. */
const FileArgument *initial_argument(const FileTest *test, unsigned index);
