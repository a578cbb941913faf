#include "known/validation.h"

#include <stdlib.h>
#include <string.h>

#include "base/suggest.h"
#include "base/terminal.h"
#include "known/versions.h"
#include "model/result.h"

enum { KNOWN_ISSUE_FORMAT = 1 };

typedef enum { TEXT, TEXT_LIST, TEXT_OR_LIST, INTEGER, FLAG, OBJECT, VERSION } Form;

typedef struct {
    const char *parent, *name;
    Form form;
    bool is_required;
} Field;

/* reports/clcanary_reports/schemas/known-issue.schema.json says the same to editors. */
static const Field fields[] = {
    {"", "$schema", TEXT, false},
    {"", "format", INTEGER, false},
    {"", "id", TEXT, true},
    {"", "summary", TEXT, true},
    {"", "cases", TEXT_LIST, true},
    {"", "may_show_in", TEXT_LIST, false},
    {"", "symptom", OBJECT, true},
    {"", "applies_to", OBJECT, true},
    {"", "seen_on", TEXT_LIST, false},
    {"", "reproduced", FLAG, false},
    {"", "found_by_hunt", FLAG, false},
    {"", "links", TEXT_LIST, false},
    {"", "workaround", TEXT, false},
    {"symptom.", "status", TEXT, true},
    {"symptom.", "code", INTEGER, false},
    {"symptom.", "signal", TEXT_OR_LIST, false},
    {"symptom.", "call", TEXT_OR_LIST, false},
    {"symptom.", "rule", TEXT_OR_LIST, false},
    {"symptom.", "message", TEXT_OR_LIST, false},
    {"symptom.", "part", TEXT_OR_LIST, false},
    {"symptom.", "output", TEXT_OR_LIST, false},
    {"symptom.", "harm", TEXT_OR_LIST, false},
    {"applies_to.", "platform", TEXT, false},
    {"applies_to.", "device", TEXT_OR_LIST, false},
    {"applies_to.", "driver_version", OBJECT, false},
    {"applies_to.", "os", TEXT, false},
    {"applies_to.", "os_version", OBJECT, false},
    {"applies_to.", "os_build", TEXT_OR_LIST, false},
    {"applies_to.driver_version.", "from", VERSION, false},
    {"applies_to.driver_version.", "to", VERSION, false},
    {"applies_to.os_version.", "from", VERSION, false},
    {"applies_to.os_version.", "to", VERSION, false},
};

static bool is_text_list(const json_t *value)
{
    FOR_EACH (item, value)
        if (!*text_of_json(item))
            return false;
    return json_is_array(value);
}

/* What the value should have been, or NULL where it is right. */
static const char *wanted_form(const json_t *value, Form form)
{
    bool is_text = *text_of_json(value) != '\0';
    switch (form) {
    case TEXT:
        return is_text ? NULL : "text that is not empty";
    case TEXT_LIST:
        return is_text_list(value) ? NULL : "a list of texts";
    case TEXT_OR_LIST:
        return is_text || (is_text_list(value) && json_array_size(value))
                   ? NULL
                   : "text, or a list of texts";
    case INTEGER:
        return json_is_integer(value) ? NULL : "a whole number";
    case FLAG:
        return json_is_boolean(value) ? NULL : "true or false";
    case OBJECT:
        return json_is_object(value) ? NULL : "an object";
    default:
        return parse_version(text_of_json(value)).count ? NULL : "a version in quotes, as \"5.0\"";
    }
}

/* Where `key` stands as a key and not as a value, or NULL. Jansson keeps no positions. */
static const char *find_key(const char *text, const char *key)
{
    Label quoted = label("\"%s\"", key);
    for (const char *at = text; (at = strstr(at, quoted.text)) != NULL; at++) {
        const char *after = at + strlen(quoted.text);
        if (after[strspn(after, " \t\n")] == ':')
            return at;
    }
    return NULL;
}

char *place_of_field(EntryFile file, const char *path)
{
    Label keys = label("%s", path);
    char *cursor = keys.text;
    const char *at = file.text, *key;
    while ((key = next_field(&cursor, ".")) != NULL && find_key(at, key))
        at = find_key(at, key);
    unsigned line = 1;
    for (const char *c = file.text; c < at; c++)
        line += *c == '\n';
    return format("%s:%u", file.name, line);
}

static _Noreturn void refuse_field(EntryFile file, const char *parent, const char *name,
                                   const char *complaint)
{
    Label path = label("%s%s", parent, name);
    die("%s: field '%s' %s", place_of_field(file, path.text), path.text, complaint);
}

static void check_range(EntryFile file, const json_t *range, const char *path)
{
    Version from = parse_version(get_text(range, "from")),
            to = parse_version(get_text(range, "to"));
    if (compare_to_bound(from, to) > 0)
        refuse_field(file, path, "from",
                     label("is above '%sto', so no version can match", path).text);
}

static void check_names(EntryFile file, json_t *object, const char *path)
{
    json_t *names = json_array(), *value;
    for (const Field *field = fields; field < fields + COUNT_OF(fields); field++)
        if (equal(field->parent, path))
            json_array_append_new(names, json_string(field->name));
    const char *key;
    json_object_foreach (object, key, value)
        if (!array_has_text(names, key))
            die("%s: unknown field '%s%s'.%s", place_of_field(file, label("%s%s", path, key).text),
                path, key, did_you_mean(key, names));
    json_decref(names);
}

static void check_object(EntryFile file, json_t *object, const char *path)
{
    check_names(file, object, path);
    for (const Field *field = fields; field < fields + COUNT_OF(fields); field++) {
        json_t *value = get(object, field->name);
        if (!equal(field->parent, path) || (!value && !field->is_required))
            continue;
        if (!value)
            refuse_field(file, path, field->name, "is missing");
        const char *wanted = wanted_form(value, field->form);
        if (wanted)
            refuse_field(file, path, field->name, label("must be %s", wanted).text);
        if (field->form == OBJECT)
            check_object(file, value, label("%s%s.", path, field->name).text);
    }
    check_range(file, object, path);
}

static bool is_rule(const char *id)
{
    return rule_from_id(id) != RULE_NONE;
}

static bool is_harm(const char *name)
{
    return texts_have((Texts){(const char **)harm_names + 1, HARM_COUNT - 1}, name);
}

/* No error, since the entry may be for another release of clcanary too. */
static void warn_of_unknown(EntryFile file, const json_t *entry, const char *key,
                            bool (*is_known)(const char *))
{
    Arena arena = {0};
    Texts names = texts_of_json(&arena, get(get(entry, "symptom"), key));
    for (size_t i = 0; i < names.count; i++)
        if (!is_known(names.items[i]))
            complain(
                "%s: field 'symptom.%s': there is no %s '%s', so that matches nothing.",
                (char *)arena_keep(&arena, place_of_field(file, label("symptom.%s", key).text)),
                key, key, names.items[i]);
    arena_free(&arena);
}

void validate_entry(EntryFile file, json_t *entry)
{
    if (!json_is_object(entry))
        die("%s: a known issue is one JSON object", file.name);
    uint64_t format_number = get_count(entry, "format");
    if (json_is_integer(get(entry, "format")) && format_number > KNOWN_ISSUE_FORMAT)
        refuse_field(file, "", "format",
                     label("is %" PRIu64 ", which needs a newer clcanary", format_number).text);
    check_object(file, entry, "");
    if (!json_array_size(get(entry, "cases")) && !json_array_size(get(entry, "may_show_in")))
        refuse_field(file, "", "cases", "names no case");
    if (!is_finding(status_from_name(get_text(get(entry, "symptom"), "status"))))
        refuse_field(file, "symptom.", "status", "must be fail, crash, timeout or interrupted");
    const json_t *scope = get(entry, "applies_to");
    if (!get(scope, "platform") && !get(scope, "device"))
        refuse_field(file, "", "applies_to",
                     "needs a platform or a device, or it would excuse every driver");
    warn_of_unknown(file, entry, "rule", is_rule);
    warn_of_unknown(file, entry, "harm", is_harm);
}
