/* A driver tells no source for a program that was linked, or loaded from a binary. Where the layer
 * has seen that source earlier in the same process, it remembers. */
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "base/digest.h"
#include "capture/layer/layer.h"

typedef struct {
    uint64_t key; /* a program's handle, or the digest of a binary */
    Origin origin;
} Entry;

static void *entries;

static int by_key(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(uint64_t));
}

void free_origin(Origin *origin)
{
    free(origin->source);
    free(origin->options);
    free(origin->header_options);
    *origin = (Origin){0};
}

static bool is_whole(const Origin *origin)
{
    return origin->source && origin->options && origin->header_options;
}

/* Takes over the origin. One that is not whole only removes what was remembered. */
static void remember(uint64_t key, Origin origin)
{
    Entry *entry = is_whole(&origin) ? malloc(sizeof *entry) : NULL;
    lock_layer();
    Entry **found = tfind(&key, &entries, by_key), *old = found ? *found : NULL;
    if (old) {
        tdelete(old, &entries, by_key);
        free_origin(&old->origin);
        free(old);
    }
    if (entry)
        *entry = (Entry){key, origin};
    if (!entry || !tsearch(entry, &entries, by_key)) {
        free_origin(&origin);
        free(entry);
    }
    unlock_layer();
}

static Origin recall(uint64_t key)
{
    Origin copy = {0};
    lock_layer();
    Entry **found = tfind(&key, &entries, by_key);
    if (found)
        copy = (Origin){strdup((*found)->origin.source), strdup((*found)->origin.options),
                        strdup((*found)->origin.header_options)};
    unlock_layer();
    if (!is_whole(&copy))
        free_origin(&copy);
    return copy;
}

void forget_origin(cl_program program)
{
    remember((uintptr_t)program, (Origin){0});
}

Origin origin_of(cl_program program, cl_device_id device)
{
    Origin origin = recall((uintptr_t)program);
    if (!origin.source)
        origin = (Origin){source_of(program), options_of(program, device), strdup("")};
    if (!is_whole(&origin))
        free_origin(&origin);
    return origin;
}

/* After a failure the text stays NULL. */
static void append(char **text, const char *separator, const char *more)
{
    char *longer = NULL;
    if (*text && asprintf(&longer, "%s%s%s", *text, **text ? separator : "", more) < 0)
        longer = NULL;
    free(*text);
    *text = longer;
}

/* The name may have folders in it, but must stay inside the records. */
static void save_header(const char *folder, const char *name, const char *text)
{
    char *path;
    if (!text || strstr(name, "..") || asprintf(&path, "%s/%s", folder, name) < 0)
        return;
    for (char *slash = path; (slash = strchr(slash, '/')) != NULL; *slash++ = '/') {
        *slash = '\0';
        make_record_folder(path);
    }
    write_record(NULL, path, text, strlen(text));
    free(path);
}

/* Headers that came as programs become files. Returns the option that finds them. */
static char *save_headers(cl_uint count, const cl_program *headers, const char **names)
{
    if (!count)
        return strdup("");
    char folder[64], *option = NULL;
    snprintf(folder, sizeof folder, "headers-%zu", add_to_counter("order", 1));
    for (cl_uint i = 0; i < count; i++) {
        char *text = source_of(headers[i]);
        bool is_first_of_its_name = true; /* the one that counts */
        for (cl_uint earlier = 0; earlier < i; earlier++)
            is_first_of_its_name &= strcmp(names[earlier], names[i]) != 0;
        if (is_first_of_its_name)
            save_header(folder, names[i], text);
        free(text);
    }
    char *path = record_path(NULL, folder);
    if (path && asprintf(&option, "-I \"%s\"", path) < 0)
        option = NULL;
    free(path);
    return option;
}

static cl_int compile_program(cl_program program, cl_uint count, const cl_device_id *devices,
                              const char *options, cl_uint header_count, const cl_program *headers,
                              const char **names, void(CL_CALLBACK *notify)(cl_program, void *),
                              void *data)
{
    cl_int code = watched.clCompileProgram(program, count, devices, options, header_count, headers,
                                           names, notify, data);
    if (code == CL_SUCCESS)
        remember((uintptr_t)program, (Origin){source_of(program), strdup(options ? options : ""),
                                              save_headers(header_count, headers, names)});
    return code;
}

/* A kernel file has one text and one set of options, so the parts must agree on theirs. */
static Origin join_parts(cl_uint count, const cl_program *parts)
{
    Origin whole = recall((uintptr_t)parts[0]);
    for (cl_uint i = 1; i < count && is_whole(&whole); i++) {
        Origin part = recall((uintptr_t)parts[i]);
        if (part.source && strcmp(part.options, whole.options) == 0) {
            append(&whole.source, "\n", part.source);
            append(&whole.header_options, " ", part.header_options);
        } else {
            free_origin(&whole);
        }
        free_origin(&part);
    }
    return whole;
}

static cl_program link_program(cl_context context, cl_uint count, const cl_device_id *devices,
                               const char *options, cl_uint part_count, const cl_program *parts,
                               void(CL_CALLBACK *notify)(cl_program, void *), void *data,
                               cl_int *code)
{
    cl_program program = watched.clLinkProgram(context, count, devices, options, part_count, parts,
                                               notify, data, code);
    if (!program || !part_count || !parts)
        return program;
    Origin origin = join_parts(part_count, parts);
    /* The other options of a link relax the maths, as they do in a build. */
    if (options && *options && !strstr(options, "-create-library"))
        append(&origin.options, " ", options);
    remember((uintptr_t)program, origin);
    return program;
}

static uint64_t digest_of_binary(const unsigned char *binary, size_t size)
{
    uint64_t digest = EMPTY_DIGEST;
    digest_add(&digest, binary, size);
    return digest;
}

static void remember_binaries(cl_program program, unsigned char *const *binaries)
{
    enum { MOST_DEVICES = 64 };
    size_t sizes[MOST_DEVICES], length = 0;
    cl_device_id devices[MOST_DEVICES];
    if (next.clGetProgramInfo(program, CL_PROGRAM_DEVICES, sizeof devices, devices, NULL) ||
        next.clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof sizes, sizes, &length))
        return;
    for (size_t i = 0; i < length / sizeof *sizes; i++)
        if (binaries[i] && sizes[i])
            remember(digest_of_binary(binaries[i], sizes[i]), origin_of(program, devices[i]));
}

static cl_int get_program_info(cl_program program, cl_program_info name, size_t room, void *value,
                               size_t *size)
{
    cl_int code = watched.clGetProgramInfo(program, name, room, value, size);
    if (code == CL_SUCCESS && name == CL_PROGRAM_BINARIES && value)
        remember_binaries(program, value);
    return code;
}

static cl_program load_binaries(cl_context context, cl_uint count, const cl_device_id *devices,
                                const size_t *sizes, const unsigned char **binaries,
                                cl_int *statuses, cl_int *code)
{
    cl_program program =
        watched.clCreateProgramWithBinary(context, count, devices, sizes, binaries, statuses, code);
    if (program)
        remember((uintptr_t)program, recall(digest_of_binary(binaries[0], sizes[0])));
    return program;
}

void follow_origins(cl_icd_dispatch *table)
{
    table->clCompileProgram = compile_program;
    table->clLinkProgram = link_program;
    table->clGetProgramInfo = get_program_info;
    table->clCreateProgramWithBinary = load_binaries;
}
