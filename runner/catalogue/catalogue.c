#include "catalogue/catalogue.h"

#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"
#include "base/json.h"
#include "base/suggest.h"
#include "base/terminal.h"
#include "catalogue/user_files.h"

const Case *find_c_case(const char *id)
{
    for (const RegisteredFile *entry = registered_files; entry->file; entry++)
        for (size_t i = 0; i < entry->file->count; i++)
            if (equal(entry->file->cases[i].id, id))
                return &entry->file->cases[i];
    return NULL;
}

static void add_listing(Selection *selection, Listing listing)
{
    selection->listings = grow(selection->listings, selection->count, sizeof listing);
    selection->listings[selection->count++] = listing;
}

static const char *kept_copy(Selection *selection, const char *text)
{
    return arena_keep(&selection->arena, copy_text(text ? text : ""));
}

KernelFile *embedded_kernel_file(const char *id, Extent extent)
{
    char *path = format("cases/%s.cl", id);
    const char *text = embedded_text(path);
    KernelFile *file = parse_kernel_file(path, text ? text : "", extent);
    free(path);
    return file;
}

/* Takes over the file. A malformed one is listed too, and gives an `error` when it is run. */
static void add_kernel_file(Selection *selection, const char *id, KernelFile *file, bool is_users)
{
    Case about = file->about;
    about.id = kept_copy(selection, id);
    about.asks = kept_copy(selection, about.asks);
    about.story = kept_copy(selection, about.story);
    about.source = kept_copy(selection, about.source);
    about.control_of = about.control_of ? kept_copy(selection, about.control_of) : NULL;
    add_listing(selection, (Listing){about, kept_copy(selection, file->name),
                                     kept_copy(selection, file->revision.text),
                                     .is_kernel_file = true, .is_users = is_users});
    free_kernel_file(file);
}

/* Empty for a file that is no case. */
static Label id_of_embedded(const EmbeddedFile *file)
{
    if (!glob_matches("cases/*.cl", file->path) || starts_with(file->path, "cases/kernels/"))
        return (Label){""};
    return label("%.*s", (int)(strlen(file->path) - strlen("cases/.cl")),
                 file->path + strlen("cases/"));
}

static Selection whole_catalogue(void)
{
    Selection all = {0};
    for (const RegisteredFile *entry = registered_files; entry->file; entry++)
        for (size_t i = 0; i < entry->file->count; i++)
            add_listing(&all, (Listing){entry->file->cases[i], entry->file->path, entry->revision});
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        Label id = id_of_embedded(file);
        if (*id.text)
            add_kernel_file(&all, id.text, embedded_kernel_file(id.text, READ_CONFIG), false);
    }
    return all;
}

/* An area's name stands for all of its cases. */
static bool is_named_by(const char *pattern, const char *id)
{
    size_t length = strlen(pattern) - ends_with(pattern, "/");
    return glob_matches(pattern, id) || (strncmp(id, pattern, length) == 0 && id[length] == '/');
}

/* Parses no file, since it is asked for each of thousands of words on a command line. */
bool names_catalogue_cases(const char *pattern)
{
    for (const RegisteredFile *entry = registered_files; entry->file; entry++)
        for (size_t i = 0; i < entry->file->count; i++)
            if (is_named_by(pattern, entry->file->cases[i].id))
                return true;
    for (const EmbeddedFile *file = embedded_files; file->path; file++) {
        Label id = id_of_embedded(file);
        if (*id.text && is_named_by(pattern, id.text))
            return true;
    }
    return false;
}

static _Noreturn void refuse_pattern(const Selection *all, const char *pattern)
{
    json_t *ids = json_array(), *areas = json_array();
    for (size_t i = 0; i < all->count; i++) {
        const char *id = all->listings[i].about.id;
        Label area = label("%.*s", (int)strcspn(id, "/"), id);
        json_array_append_new(ids, json_text(id));
        if (!array_has_text(areas, area.text))
            json_array_append_new(areas, json_text(area.text));
    }
    char *area_hint = did_you_mean(label("%.*s", (int)strcspn(pattern, "/"), pattern).text, areas);
    bool is_area = !strchr(pattern, '/') || ends_with(pattern, "/") || ends_with(pattern, "/*");
    die("no case or file matches '%s'.%s 'clcanary list' shows every case.", pattern,
        is_area && *area_hint ? area_hint : did_you_mean(pattern, ids));
}

static int compare_listings(const void *left, const void *right)
{
    const Listing *a = left, *b = right;
    int by_risk = (int)(a->about.tags & MAY_STALL) - (int)(b->about.tags & MAY_STALL);
    return by_risk ? by_risk : strcmp(a->about.id, b->about.id);
}

Selection select_cases(const json_t *patterns)
{
    Selection selection = whole_catalogue();
    size_t catalogue_size = selection.count;
    bool *is_chosen = allocate(catalogue_size * sizeof *is_chosen);
    json_t *user_files = json_object();
    FOR_EACH (item, patterns) {
        const char *pattern = text_of_json(item);
        bool has_match = false;
        for (size_t i = 0; i < catalogue_size; i++)
            if (is_named_by(pattern, selection.listings[i].about.id))
                is_chosen[i] = has_match = true;
        if (!has_match && !find_user_files(user_files, pattern))
            refuse_pattern(&selection, pattern);
    }
    const char *id;
    json_t *path;
    json_object_foreach (user_files, id, path) {
        for (size_t i = 0; i < catalogue_size; i++)
            if (is_chosen[i] && equal(selection.listings[i].about.id, id))
                die("%s has the id '%s' of a selected case of the catalogue. Rename it.",
                    text_of_json(path), id);
        add_kernel_file(&selection, id, read_kernel_file(text_of_json(path), READ_CONFIG), true);
    }
    json_decref(user_files);

    size_t kept = 0;
    for (size_t i = 0; i < selection.count; i++)
        if (i >= catalogue_size || is_chosen[i] || !json_array_size(patterns))
            selection.listings[kept++] = selection.listings[i];
    selection.count = kept;
    free(is_chosen);
    if (kept)
        qsort(selection.listings, kept, sizeof(Listing), compare_listings);
    return selection;
}

Selection select_generated_file(const char *id, const char *path)
{
    Selection selection = {0};
    add_kernel_file(&selection, id, read_kernel_file(path, READ_CONFIG), true);
    selection.listings->is_generated = true;
    return selection;
}

void free_selection(Selection *selection)
{
    arena_free(&selection->arena);
    free(selection->listings);
}
