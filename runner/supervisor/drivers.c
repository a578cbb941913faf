#include "supervisor/drivers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "base/environment.h"
#include "base/files.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/os.h"
#include "base/terminal.h"
#include "opencl/installation.h"

static char *private_folder;
static Arena environments;

static bool is_path(const char *library)
{
    return base_name(library) != library;
}

static void add_library(json_t *libraries, const char *library)
{
    char *real = is_path(library) ? real_path(library) : NULL;
    bool is_listed = array_has_text(libraries, library);
    FOR_EACH (listed, libraries) {
        char *other =
            real && is_path(text_of_json(listed)) ? real_path(text_of_json(listed)) : NULL;
        is_listed |= other && equal(real, other);
        free(other);
    }
    /* The name stays as it was given, unless that depends on the current folder. */
    bool is_relative = real && !strchr(OS_FOLDER_SEPARATORS, *library);
    if (*library && !is_listed)
        json_array_append_new(libraries, json_text(is_relative ? real : library));
    free(real);
}

/* EOF where the file ends before that place. */
static int byte_at(int file, size_t offset)
{
    char byte;
    return read_at(file, &byte, 1, offset) ? EOF : (unsigned char)byte;
}

/* Loaders trim nothing. ocl-icd takes the first line for the name, and Khronos's loader the whole
 * file, each less one final LF. */
static void warn_if_loaders_reject(const char *path, const char *library)
{
    int file = open_file(path, UV_FS_O_RDONLY);
    if (file < 0)
        return;
    size_t length = 0;
    while (library[length] && byte_at(file, length) == (unsigned char)library[length])
        length++;
    int next = byte_at(file, length);
    const char *flaw = NULL, *rejecter = "OpenCL loaders reject";
    if (library[length])
        flaw = next == 0xef ? "a byte-order mark" : "white space before the library's name";
    else if (next == '\r')
        flaw = "a carriage return (CRLF) at the end of its line";
    else if (next != '\n' && next != EOF)
        flaw = "white space after the library's name";
    else if (byte_at(file, length + 1) != EOF)
        flaw = "more than one line", rejecter = "Khronos's OpenCL loader rejects";
    close_file(file);
    if (flaw)
        complain("%s has %s. %s such a file, so your own programs may not see this driver. "
                 "clcanary loads it all the same. Leave only the library's name and one LF.",
                 path, flaw, rejecter);
}

/* Returns why the file names no library, or "". */
static Label add_icd_file(json_t *libraries, const char *path)
{
    Label problem = {""};
    char *text = read_text(path, MEBIBYTE, &problem), *cursor = text ? trim(text) : NULL;
    char *line = next_field(&cursor, "\r\n");
    if (line && *line) {
        const char *library = trim(line);
        warn_if_loaders_reject(path, library);
        add_library(libraries, library);
    } else if (text) {
        problem = label("it is empty, where it should name a driver library");
    }
    free(text);
    return problem;
}

static void add_named(json_t *libraries, const char *name)
{
    if (is_folder(name))
        die("--driver %s: this is a folder. Name a driver library or an .icd file in it.", name);
    if (has_file_ending(name, ".icd")) {
        Label problem = add_icd_file(libraries, name);
        if (*problem.text)
            die("--driver %s: %s", name, problem.text);
    } else if (is_file(name)) {
        char *path = format("%s%s", is_path(name) ? "" : "./", name);
        add_library(libraries, path);
        free(path);
    } else if (is_path(name) || !(strstr(name, ".so") || strstr(name, ".dll"))) {
        die("--driver %s: no such file. Name a driver library or an .icd file; --device takes a "
            "name.",
            name);
    } else {
        add_library(libraries, name); /* for the dynamic linker to find */
    }
}

#ifndef OS_IS_MACOS
static void add_listed_in_environment(json_t *libraries)
{
    char *list = path_variable("OCL_ICD_FILENAMES"), *cursor = list;
    for (char *library; (library = next_field(&cursor, OS_LIST_SEPARATOR)) != NULL;)
        add_library(libraries, library);
    free(list);
}
#endif

#if defined(OS_IS_MACOS)
static void add_registered(json_t *libraries)
{
    (void)libraries; /* OpenCL.framework holds them all */
}
#elif defined(_WIN32)
static void add_registered(json_t *libraries)
{
    add_listed_in_environment(libraries);
    json_t *registered = libraries_in_registry();
    FOR_EACH (library, registered)
        add_library(libraries, text_of_json(library));
    json_decref(registered);
    /* The loader also finds drivers that are in no key: Store packages, and a virtual GPU's. */
    json_array_append_new(libraries, json_string(""));
}
#else
static const char *variable(const char *name, const char *otherwise)
{
    const char *value = getenv(name);
    return value && *value ? value : otherwise;
}

static void add_registered_file(json_t *libraries, const char *path)
{
    Label problem = add_icd_file(libraries, path);
    if (*problem.text)
        complain("%s is left out: %s", path, problem.text);
}

/* All that either Khronos's loader or ocl-icd would load. */
static void add_registered(json_t *libraries)
{
    add_listed_in_environment(libraries);
    const char *standard = variable("OPENCL_VENDOR_PATH", "/etc/OpenCL/vendors");
    const char *vendors = variable("OCL_ICD_VENDORS", standard);
    if (ends_with(vendors, ".icd")) {
        char *in_standard = format("%s/%s", standard, vendors);
        add_registered_file(libraries, is_file(in_standard) ? in_standard : vendors);
        free(in_standard);
    } else if (!is_folder(vendors) && strstr(base_name(vendors), ".so")) {
        add_library(libraries, vendors);
    }
    json_t *names = list_folder(vendors);
    FOR_EACH (name, names) {
        char *path = format("%s/%s", vendors, text_of_json(name));
        if (ends_with(path, ".icd"))
            add_registered_file(libraries, path);
        free(path);
    }
    json_decref(names);
}
#endif

json_t *driver_libraries(const json_t *named)
{
#ifdef OS_IS_MACOS
    if (json_array_size(named))
        die("--driver does not work on macOS, where OpenCL.framework loads only Apple's drivers. "
            "Choose among them with --device.");
#endif
    json_t *libraries = json_array();
    FOR_EACH (name, named)
        add_named(libraries, text_of_json(name));
    if (!json_array_size(named))
        add_registered(libraries);
    if (!json_array_size(libraries))
        json_array_append_new(libraries, json_string(""));
    return libraries;
}

const char *scratch_folder(void)
{
    if (!private_folder) {
        private_folder = make_temporary_folder();
        before_dying(remove_driver_environments);
    }
    return private_folder;
}

#ifdef _WIN32
/* The loader here always adds the registry's drivers, so a worker goes without it. */
static json_t *isolating_variables(const json_t *libraries)
{
    return json_pack("{sO}", DIRECT_DRIVER_VARIABLE, json_array_get(libraries, 0));
}
#else
static char *new_vendors_folder(const json_t *libraries)
{
    /* With a closing slash, since the loader of CUDA joins folder and file name without one. */
    char *folder =
        arena_keep(&environments, format("%s/%zu/", scratch_folder(), environments.count));
    int error = make_folders(folder);
    for (size_t i = 0; !error && i < json_array_size(libraries); i++) {
        char *path = format("%s%03zu.icd", folder, i);
        char *line = format("%s\n", text_of_json(json_array_get(libraries, i)));
        error = write_text(path, line);
        free(path);
        free(line);
    }
    if (error)
        die("%s: %s", folder, uv_strerror(error));
    return folder;
}

/* ICD-ISOLATE: null removes a variable. Layers go too, since they can alter results. */
static json_t *isolating_variables(const json_t *libraries)
{
    if (array_has_text(libraries, ""))
        return json_object();
    const char *folder = new_vendors_folder(libraries);
    return json_pack("{so so sn sn sn sn}", "OCL_ICD_VENDORS", json_string_nocheck(folder),
                     "OPENCL_LAYER_PATH", json_string_nocheck(folder), "OCL_ICD_FILENAMES",
                     "OPENCL_LAYERS", "OCL_ICD_DEFAULT_PLATFORM", DIRECT_DRIVER_VARIABLE);
}
#endif

char **driver_environment(const json_t *libraries, const json_t *additions)
{
    json_t *changes = isolating_variables(libraries);
    json_object_update(changes, (json_t *)additions);
    char **environment = environment_with(&environments, changes);
    json_decref(changes);
    return environment;
}

void remove_driver_environments(void)
{
    if (private_folder)
        remove_tree(private_folder);
    free(private_folder);
    private_folder = NULL;
    arena_free(&environments);
}

char *find_oclgrind(void)
{
    static const char *const folders[] = {"lib/oclgrind", "lib", "lib64"};
    char *link = find_program("oclgrind"), *program = link ? real_path(link) : NULL, *found = NULL;
    for (size_t i = 0; program && !found && i < COUNT_OF(folders); i++) {
        char *folder = parent_folder(program);
        char *path = format("%s/../%s/" OCLGRIND_LIBRARY, folder, folders[i]);
        found = real_path(path);
        free(path);
        free(folder);
    }
    free(program);
    free(link);
    return found;
}
