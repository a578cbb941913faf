#include "base/files.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "base/memory.h"
#include "base/os.h"
#include "base/terminal.h"
#include "base/utf16.h"

/* Ends a synchronous request and passes its result on. */
static int finish(uv_fs_t *request, int result)
{
    uv_fs_req_cleanup(request);
    return result;
}

static int read_status(const char *path, uv_stat_t *status)
{
    uv_fs_t request;
    int result = uv_fs_stat(NULL, &request, path, NULL);
    *status = result < 0 ? (uv_stat_t){0} : request.statbuf;
    return finish(&request, result);
}

bool is_folder(const char *path)
{
    uv_stat_t status;
    return read_status(path, &status) == 0 && (status.st_mode & S_IFMT) == S_IFDIR;
}

bool is_file(const char *path)
{
    uv_stat_t status;
    return read_status(path, &status) == 0 && (status.st_mode & S_IFMT) != S_IFDIR;
}

int read_file_size(const char *path, uint64_t *size)
{
    uv_stat_t status;
    int error = read_status(path, &status);
    *size = status.st_size;
    return (status.st_mode & S_IFMT) == S_IFDIR ? UV_EISDIR : error;
}

Label file_stamp(const char *path)
{
    uv_stat_t status;
    read_status(path, &status);
    return label("%" PRIu64 "-%ld", status.st_size, (long)status.st_mtim.tv_sec);
}

char *real_path(const char *path)
{
    uv_fs_t request;
    char *real = uv_fs_realpath(NULL, &request, path, NULL) < 0 ? NULL : copy_text(request.ptr);
    uv_fs_req_cleanup(&request);
    return real;
}

bool has_file_ending(const char *path, const char *ending)
{
    const char *dot = strrchr(path, '.');
    return dot && equal_ignoring_case(dot, ending);
}

const char *base_name(const char *path)
{
    const char *name = path;
    for (const char *c = path; *c; c++)
        if (strchr(OS_FOLDER_SEPARATORS, *c))
            name = c + 1;
    return name;
}

char *parent_folder(const char *path)
{
    int length = (int)(base_name(path) - path);
    return length ? format("%.*s", length > 1 ? length - 1 : 1, path) : copy_text(".");
}

bool is_absolute_path(const char *path)
{
#ifdef _WIN32
    if (*path && path[1] == ':')
        return true;
#endif
    return *path && strchr(OS_FOLDER_SEPARATORS, *path);
}

char *path_beside(const char *neighbour, const char *name)
{
    int folder_length = is_absolute_path(name) ? 0 : (int)(base_name(neighbour) - neighbour);
    return format("%.*s%s", folder_length, neighbour, name);
}

char *path_variable(const char *name)
{
    char value[32768];
    size_t length = sizeof value;
    return uv_os_getenv(name, value, &length) == 0 && length ? copy_text(value) : NULL;
}

char *find_program(const char *name)
{
    char *folders = path_variable("PATH"), *cursor = folders, *found = NULL;
    for (char *folder; !found && (folder = next_field(&cursor, OS_LIST_SEPARATOR)) != NULL;) {
        char *path = format("%s/%s" OS_PROGRAM_SUFFIX, folder, name);
        found = *folder && is_file(path) ? copy_text(path) : NULL;
        free(path);
    }
    free(folders);
    return found;
}

char *own_executable(void)
{
    char path[4096];
    size_t size = sizeof path;
    int error = uv_exepath(path, &size);
    if (error)
        die("cannot find its own executable: %s", uv_strerror(error));
    return copy_text(path);
}

int read_folder(const char *path, json_t *names)
{
    uv_fs_t request;
    uv_dirent_t entry;
    int count = uv_fs_scandir(NULL, &request, path, 0, NULL);
    while (count >= 0 && uv_fs_scandir_next(&request, &entry) == 0)
        json_array_append_new(names, json_string_nocheck(entry.name));
    return finish(&request, MIN_OF(count, 0));
}

json_t *list_folder(const char *path)
{
    json_t *names = json_array();
    read_folder(path, names);
    return names;
}

int make_folders(const char *path)
{
    /* From the end, since the start of a Windows path, such as a server's name, is no folder. */
    if (is_folder(path))
        return 0;
    char *parent = parent_folder(path);
    int error = equal(parent, path) ? 0 : make_folders(parent);
    free(parent);
    uv_fs_t request;
    if (!error)
        error = finish(&request, uv_fs_mkdir(NULL, &request, path, 0777, NULL));
    if (error == UV_EEXIST)
        error = is_folder(path) ? 0 : UV_ENOTDIR;
    return error;
}

char *make_temporary_folder(void)
{
    char parent[4096] = "";
    size_t size = sizeof parent;
    uv_os_tmpdir(parent, &size);
    char *pattern = format("%s/clcanary-XXXXXX", parent);
    uv_fs_t request;
    int error = uv_fs_mkdtemp(NULL, &request, pattern, NULL);
    if (error)
        die("%s: cannot make a temporary folder: %s", parent, uv_strerror(error));
    char *path = copy_text(request.path);
    uv_fs_req_cleanup(&request);
    free(pattern);
    return path;
}

uint64_t free_space(const char *folder)
{
    uv_fs_t request;
    const uv_statfs_t *disk = uv_fs_statfs(NULL, &request, folder, NULL) < 0 ? NULL : request.ptr;
    uint64_t bytes = disk && disk->f_blocks ? disk->f_bfree * disk->f_bsize : UINT64_MAX;
    uv_fs_req_cleanup(&request);
    return bytes;
}

void remove_tree(const char *path)
{
    uv_fs_t request;
    if (finish(&request, uv_fs_unlink(NULL, &request, path, NULL)) == 0)
        return;
    json_t *names = list_folder(path);
    for (size_t i = 0; i < json_array_size(names); i++) {
        char *child = format("%s/%s", path, json_string_value(json_array_get(names, i)));
        remove_tree(child);
        free(child);
    }
    json_decref(names);
    finish(&request, uv_fs_rmdir(NULL, &request, path, NULL));
}

int open_file(const char *path, int flags)
{
    uv_fs_t request;
    return finish(&request, uv_fs_open(NULL, &request, path, flags, 0666, NULL));
}

void close_file(int file)
{
    uv_fs_t request;
    finish(&request, uv_fs_close(NULL, &request, file, NULL));
}

int sync_file(int file)
{
    uv_fs_t request;
    return finish(&request, uv_fs_fdatasync(NULL, &request, file, NULL));
}

int truncate_file(const char *path, uint64_t size)
{
    /* By its path, since Windows does not shorten a file through a handle that only appends. */
    int file = open_file(path, UV_FS_O_WRONLY);
    if (file < 0)
        return file;
    uv_fs_t request;
    int error = finish(&request, uv_fs_ftruncate(NULL, &request, file, (int64_t)size, NULL));
    close_file(file);
    return error;
}

int rename_file(const char *from, const char *to)
{
    uv_fs_t request;
    return finish(&request, uv_fs_rename(NULL, &request, from, to, NULL));
}

int write_all(int file, const char *bytes, size_t length)
{
    while (length) {
        uv_fs_t request;
        uv_buf_t chunk = uv_buf_init((char *)bytes, (unsigned)MIN_OF(length, MEBIBYTE));
        int written = finish(&request, uv_fs_write(NULL, &request, file, &chunk, 1, -1, NULL));
        if (written <= 0)
            return written ? written : UV_EIO;
        bytes += written;
        length -= (size_t)written;
    }
    return 0;
}

int read_at(int file, char *bytes, size_t length, uint64_t offset)
{
    uv_fs_t request;
    uv_buf_t chunk = uv_buf_init(bytes, (unsigned)length);
    int got = finish(&request, uv_fs_read(NULL, &request, file, &chunk, 1, (int64_t)offset, NULL));
    return got < 0 ? got : (size_t)got == length ? 0 : UV_EIO;
}

/* Adds the file's next bytes to `text`. Returns their number, 0 at the end, or an error. */
static int read_more(int file, Text *text)
{
    char bytes[65536];
    uv_buf_t chunk = uv_buf_init(bytes, sizeof bytes);
    int length;
    do {
        uv_fs_t request;
        length = finish(&request, uv_fs_read(NULL, &request, file, &chunk, 1, -1, NULL));
    } while (length == UV_EINTR);
    text_add_bytes(text, bytes, length > 0 ? (size_t)length : 0);
    return length;
}

static void normalise_text(Text *text)
{
    size_t kept = 0;
    for (size_t i = starts_with(text->data, "\xef\xbb\xbf") ? 3 : 0; i <= text->length; i++)
        if (text->data[i] != '\r' || text->data[i + 1] != '\n')
            text->data[kept++] = (char)(text->data[i] == '\r' ? '\n' : text->data[i]);
}

char *read_text(const char *path, uint64_t size_limit, Label *problem)
{
    uv_stat_t status;
    Text text = {0};
    int result = read_status(path, &status);
    if (result == 0 && status.st_size <= size_limit) {
        text.capacity = (size_t)status.st_size + 1;
        text.data = allocate(text.capacity);
        int file = result = open_file(path, UV_FS_O_RDONLY);
        while (file >= 0 && text.length <= size_limit && (result = read_more(file, &text)) > 0)
            continue;
        if (file >= 0)
            close_file(file);
    }
    if (result < 0) {
        *problem = label("%s", uv_strerror(result));
    } else if (!text.data || text.length > size_limit) {
        *problem = label("larger than the limit of %" PRIu64 " MiB", size_limit / MEBIBYTE);
    } else if (has_utf16_mark(&text) && !convert_from_utf16(&text)) {
        *problem = label("begins as UTF-16 and goes on as something else. Save it as UTF-8");
    } else if (strlen(text.data) != text.length) {
        *problem = label("not text: it holds NUL bytes. Save it as UTF-8");
    } else {
        normalise_text(&text);
        return text.data;
    }
    free(text.data);
    return NULL;
}

char *read_text_or_die(const char *path, uint64_t size_limit)
{
    Label problem;
    char *text = read_text(path, size_limit, &problem);
    if (!text)
        die("%s: %s", path, problem.text);
    return text;
}

static int write_bytes(const char *path, const void *bytes, size_t length)
{
    int file = open_file(path, UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_TRUNC);
    if (file < 0)
        return file;
    int error = write_all(file, bytes, length);
    close_file(file);
    return error;
}

int write_text(const char *path, const char *text)
{
    return write_bytes(path, text, strlen(text));
}

int replace_file(const char *path, const void *bytes, size_t length)
{
    char *draft = format("%s.%d.part", path, (int)uv_os_getpid());
    int error = write_bytes(draft, bytes, length);
    error = error ? error : rename_file(draft, path);
    if (error)
        remove_tree(draft);
    free(draft);
    return error;
}

char *read_line(LineReader *reader)
{
    Text *buffer = &reader->buffer;
    for (size_t searched = reader->start;;) {
        char *end =
            buffer->data ? memchr(buffer->data + searched, '\n', buffer->length - searched) : NULL;
        if (end) {
            char *line = buffer->data + reader->start;
            *end = '\0';
            reader->consumed += (uint64_t)(end + 1 - line);
            reader->start = (size_t)(end + 1 - buffer->data);
            return line;
        }
        searched = buffer->length -= reader->start;
        if (buffer->data && reader->start)
            memmove(buffer->data, buffer->data + reader->start, buffer->length);
        reader->start = 0;
        if (read_more(reader->file, buffer) <= 0) {
            free(text_finish(buffer));
            return NULL;
        }
    }
}
