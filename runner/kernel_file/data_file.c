/* The raw and .npy files that hold an argument's data. */
#include <uv.h>

#include "base/digest.h"
#include "kernel_file/npy.h"
#include "kernel_file/parser.h"

static _Noreturn void reject_file(Parser *parser, const char *name, const char *cause)
{
    reject(parser, "data file '%.200s': %s", name, cause);
}

static void read_part(Parser *parser, const char *name, char *into, size_t length, uint64_t offset)
{
    int file = open_file(temporary(parser, path_beside(parser->file->name, name)), UV_FS_O_RDONLY);
    int error = file < 0 ? file : read_at(file, into, length, offset);
    if (file >= 0)
        close_file(file);
    if (error)
        reject_file(parser, name, uv_strerror(error));
}

static uint64_t start_of_npy_data(Parser *parser, const char *name, uint64_t size, const Data *data)
{
    char start[LONGEST_NPY_HEADER + 1] = "";
    size_t length = (size_t)MIN_OF(size, LONGEST_NPY_HEADER);
    read_part(parser, name, start, length, 0);
    uint64_t offset = 0;
    Label problem = check_npy_header(start, length, data, &offset);
    if (*problem.text)
        reject_file(parser, name, problem.text);
    return offset;
}

const void *read_data_file(Parser *parser, const char *name, const Data *data)
{
    if (!*name)
        reject(parser, "'file' needs the name of one");
    uint64_t size;
    int error = read_file_size(temporary(parser, path_beside(parser->file->name, name)), &size);
    if (error)
        reject_file(parser, name, uv_strerror(error));
    uint64_t offset =
        has_file_ending(name, ".npy") ? start_of_npy_data(parser, name, size, data) : 0;
    if (size - offset != data_bytes(data))
        reject_file(parser, name,
                    label("it holds %s bytes of data, and the argument needs %s",
                          count_label(size - offset).text, count_label(data_bytes(data)).text)
                        .text);

    /* Tests often share an input, which is then held once. */
    const Arena *arena = &parser->file->arena;
    if (!get(parser->data_files, name)) {
        json_object_set_new_nocheck(parser->data_files, name, json_count(arena->count));
        read_part(parser, name, hold(parser, data_bytes(data)), data_bytes(data), offset);
    }
    return arena->blocks[get_count(parser->data_files, name)];
}

void digest_data_file(Parser *parser, const char *name)
{
    if (get(parser->data_files, name))
        return;
    json_object_set_new_nocheck(parser->data_files, name, json_null());
    const char *path = temporary(parser, path_beside(parser->file->name, name));
    /* A file beyond the limits will be refused, so its contents do not matter. */
    uint64_t size;
    if (read_file_size(path, &size) != 0 || size > MOST_BYTES_IN_A_TEST + LONGEST_NPY_HEADER ||
        parser->held_bytes > MOST_BYTES_IN_A_FILE)
        return;
    parser->held_bytes += size;
    digest_add_file(&parser->digest, path, size);
}
