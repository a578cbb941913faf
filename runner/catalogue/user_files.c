#include "catalogue/user_files.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "base/terminal.h"
#include "kernel_file/kernel_file.h"

/* Deeper than this is a loop of links. */
enum { DEEPEST_FOLDER = 24 };

static void add_file(json_t *found, const char *path, const char *relative_name)
{
    char *checked_path = valid_utf8(path, strlen(path));
    if (!equal(checked_path, path))
        die("%s: this path is not UTF-8, so results cannot name it. Rename it.", path);
    char *id = format("%.*s", (int)(strrchr(relative_name, '.') - relative_name), relative_name);
    if (get(found, id) && !equal(get_text(found, id), path))
        die("%s and %s would both be the case '%s'. Rename one.", get_text(found, id), path, id);
    put_text(found, id, path);
    free(checked_path);
    free(id);
}

static _Noreturn void refuse_unreadable(const char *path, int error)
{
    die("%s: cannot be read, so kernel files in it would be left out: %s", path,
        uv_strerror(error));
}

/* Adds the paths of the kernel files below `folder` to an array. */
static void gather_paths(json_t *paths, const char *folder, int depth)
{
    if (depth > DEEPEST_FOLDER)
        die("%s: folders are nested more than %d deep here. Is this a loop of links?", folder,
            DEEPEST_FOLDER);
    json_t *names = json_array();
    int error = read_folder(folder, names);
    if (error)
        refuse_unreadable(folder, error);
    FOR_EACH (item, names) {
        const char *name = text_of_json(item);
        if (*name == '.')
            continue;
        char *path = format("%s/%s", folder, name);
        uint64_t size;
        error = read_file_size(path, &size);
        if (error == UV_EISDIR)
            gather_paths(paths, path, depth + 1);
        else if (is_kernel_file_name(name))
            json_array_append_new(paths, json_string_nocheck(path));
        else if (error == UV_EACCES) /* it may be a folder */
            refuse_unreadable(path, error);
        free(path);
    }
    json_decref(names);
}

/* A file with no header that another one builds or includes is no case of its own. Returns an
 * object that is true for those paths. */
static json_t *parts_of_others(const json_t *paths)
{
    json_t *used = json_object(), *headerless = json_object(), *parts = json_object(), *value;
    FOR_EACH (path, paths) {
        KernelFile *file = read_kernel_file(text_of_json(path), READ_USED_PATHS);
        for (size_t i = 0; i < file->used_path_count; i++)
            json_object_set_new_nocheck(used, file->used_paths[i], json_true());
        if (!file->has_header)
            json_object_set_new_nocheck(headerless, text_of_json(path), json_true());
        free_kernel_file(file);
    }
    const char *path;
    json_object_foreach (headerless, path, value) {
        char *real = real_path(path);
        json_object_set_new_nocheck(parts, path, json_boolean(real && get(used, real)));
        free(real);
    }
    json_decref(used);
    json_decref(headerless);
    return parts;
}

static void add_folder(json_t *found, const char *folder)
{
    json_t *paths = json_array();
    gather_paths(paths, folder, 0);
    json_t *parts = parts_of_others(paths);
    size_t count = 0;
    FOR_EACH (item, paths) {
        const char *path = text_of_json(item);
        if (get_flag(parts, path))
            continue;
        add_file(found, path, path + strlen(folder) + 1);
        count++;
    }
    if (!count)
        die("%s: this folder holds no .cl or .program_test file%s", folder,
            json_array_size(paths) ? " but those that others include" : "");
    json_decref(paths);
    json_decref(parts);
}

bool find_user_files(json_t *found, const char *path)
{
    if (is_folder(path)) {
        add_folder(found, path);
        return true;
    }
    if (!is_file(path))
        return false;
    if (!is_kernel_file_name(path))
        die("%s: a kernel file's name ends in .cl or .program_test", path);
    add_file(found, path, base_name(path));
    return true;
}
