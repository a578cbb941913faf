#include "base/bulk.h"

#include <stdlib.h>
#include <uv.h>

#include "base/digest.h"
#include "base/files.h"

static int write_durably(const char *path, const void *bytes, size_t length)
{
    int file = open_file(path, UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_TRUNC);
    if (file < 0)
        return file;
    int error = write_all(file, bytes, length);
    if (!error)
        error = sync_file(file);
    close_file(file);
    return error;
}

int store_once(const char *path, const void *bytes, size_t length)
{
    char *parent = parent_folder(path);
    /* Two workers or threads may store the same bytes at once, so each has a draft of its own. */
    char *draft = format("%s.%d.%p.part", path, (int)uv_os_getpid(), (void *)parent);
    int error = 0;
    if (!is_file(path)) {
        error = make_folders(parent);
        if (!error)
            error = write_durably(draft, bytes, length);
        if (!error)
            error = rename_file(draft, path);
        if (error)
            remove_tree(draft);
    }
    free(parent);
    free(draft);
    return error;
}

int store_bulk(const char *folder, const void *bytes, size_t length, Label *name)
{
    *name = label("data/%s.bin", digest_label(bytes, length).text);
    char *path = format("%s/%s", folder, name->text);
    int error = store_once(path, bytes, length);
    free(path);
    return error;
}
