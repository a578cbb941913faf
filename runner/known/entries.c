#include "known/entries.h"

#include <stdlib.h>
#include <uv.h>

#include "base/embedded.h"
#include "base/files.h"
#include "base/terminal.h"
#include "known/validation.h"

static void map_symptom(Mapper *mapper, void *value)
{
    KnownSymptom *symptom = value;
    map_texts(mapper, "status", &symptom->status);
    map_texts(mapper, "harm", &symptom->harm);
    map_texts(mapper, "signal", &symptom->signal);
    map_texts(mapper, "call", &symptom->call);
    map_texts(mapper, "rule", &symptom->rule);
    map_texts(mapper, "part", &symptom->part);
    map_texts(mapper, "message", &symptom->message);
    map_texts(mapper, "output", &symptom->output);
    if (map_presence(mapper, "code", &symptom->has_code))
        map_int(mapper, "code", &symptom->code);
}

static void map_issue(Mapper *mapper, void *value)
{
    KnownIssue *issue = value;
    map_text(mapper, "id", &issue->id);
    map_texts(mapper, "cases", &issue->cases);
    map_texts(mapper, "may_show_in", &issue->may_show_in);
    map_object(mapper, "symptom", map_symptom, &issue->symptom);
}

/* `numbers` holds each id's place among the issues. A user's entry takes the place of a built-in
 * one with its id: it may be a copy from another release. */
static void add_entry(KnownIssues *issues, json_t *numbers, EntryFile file, bool is_users)
{
    json_t *entry = parse_json_or_die(file.text, file.name);
    validate_entry(file, entry);
    KnownIssue issue = {.source = entry};
    from_json(map_issue, entry, &issues->arena, &issue);
    issue.file = is_users ? arena_keep(&issues->arena, copy_text(file.name)) : NULL;
    if (!get(numbers, issue.id)) {
        put(numbers, issue.id, json_count(issues->count));
        json_array_append_new(issues->sources, entry);
        issues->items = grow(issues->items, issues->count, sizeof issue);
        issues->items[issues->count++] = issue;
        return;
    }
    size_t number = (size_t)get_count(numbers, issue.id);
    const KnownIssue *namesake = &issues->items[number];
    if (json_equal(namesake->source, entry)) {
        json_decref(entry);
        return;
    }
    if (namesake->file)
        die("%s: field 'id': '%s' is also the id of %s. Choose another.",
            place_of_field(file, "id"), issue.id, namesake->file);
    complain("%s takes the place of the built-in known issue '%s'.", file.name, issue.id);
    json_array_set_new(issues->sources, number, entry);
    issues->items[number] = issue;
}

static void add_folder(KnownIssues *issues, json_t *numbers, const char *folder)
{
    if (!is_folder(folder))
        die("--known-issues %s: no such folder", folder);
    json_t *names = list_folder(folder);
    FOR_EACH (item, names) {
        const char *name = text_of_json(item);
        if (*name == '.') /* macOS leaves "._name.json" beside a file on a foreign disk */
            continue;
        char *path = format("%s/%s", folder, name);
        if (is_folder(path)) {
            complain("%s is ignored, since --known-issues reads no subfolders.", path);
        } else if (has_file_ending(name, ".json")) {
            char *text = read_text_or_die(path, MEBIBYTE);
            add_entry(issues, numbers, (EntryFile){path, text}, true);
            free(text);
        } else if (!starts_with(name, "README")) {
            complain("%s is ignored, since a known issue's name ends in .json.", path);
        }
        free(path);
    }
    json_decref(names);
}

KnownIssues load_known_issues(const json_t *folders)
{
    KnownIssues issues = {.sources = json_array()};
    json_t *numbers = json_object();
    for (const EmbeddedFile *file = embedded_files; file->path; file++)
        if (starts_with(file->path, "known-issues/"))
            add_entry(&issues, numbers, (EntryFile){file->path, file->text}, false);
    FOR_EACH (folder, folders)
        add_folder(&issues, numbers, text_of_json(folder));
    json_decref(numbers);
    return issues;
}

void free_known_issues(KnownIssues *issues)
{
    free(issues->items);
    arena_free(&issues->arena);
    json_decref(issues->sources);
}
