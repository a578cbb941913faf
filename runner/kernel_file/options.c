#include "kernel_file/options.h"

#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/json.h"

#define SPACES " \t\r\n"

/* The next word without its double quotes, inside which a space ends no word. */
static char *take_word(const char **at)
{
    Text word = {0};
    bool is_quoted = false;
    for (*at += strspn(*at, SPACES); **at && (is_quoted || !strchr(SPACES, **at)); ++*at) {
        if (**at == '"')
            is_quoted = !is_quoted;
        else
            text_add_bytes(&word, *at, 1);
    }
    return text_finish(&word);
}

/* Takes one option, and returns its value if it is the one wanted: "-I" or "-D". */
static char *take_option(const char **at, const char *wanted)
{
    char *word = take_word(at), *value = NULL;
    if (starts_with(word, wanted))
        value = word[2] ? copy_text(word + 2) : take_word(at);
    free(word);
    return value;
}

json_t *include_folders(const char *options)
{
    json_t *folders = json_array();
    while (*options) {
        char *folder = take_option(&options, "-I");
        if (folder && *folder)
            json_array_append_new(folders, json_string_nocheck(folder));
        free(folder);
    }
    return folders;
}

/* Leaves out each `flag` whose value is unwanted. Those values go to `removed`, unless it is NULL.
 */
static char *without_options(const char *options, const char *flag,
                             bool (*is_unwanted)(const char *value), json_t *removed)
{
    Text rest = {0};
    while (options[strspn(options, SPACES)]) {
        const char *start = rest.length ? options : options + strspn(options, SPACES);
        char *value = take_option(&options, flag);
        if (!value || !is_unwanted(value))
            text_add_bytes(&rest, start, (size_t)(options - start));
        else if (removed)
            json_array_append_new(removed, json_string_nocheck(value));
        free(value);
    }
    return text_finish(&rest);
}

char *without_absolute_folders(const char *options)
{
    return without_options(options, "-I", is_absolute_path, NULL);
}

char *value_of_macro(const char *options, const char *name)
{
    char *value = NULL;
    while (*options) {
        char *macro = take_option(&options, "-D");
        if (macro && starts_with(macro, name) && macro[strlen(name)] == '=') {
            free(value);
            value = copy_text(macro + strlen(name) + 1);
        }
        free(macro);
    }
    return value;
}

static bool has_hash_in_value(const char *macro)
{
    const char *equals = strchr(macro, '=');
    return equals && strchr(equals, '#');
}

char *without_hash_macros(const char *options, Text *definitions)
{
    json_t *macros = json_array();
    char *rest = without_options(options, "-D", has_hash_in_value, macros);
    FOR_EACH (each, macros) {
        const char *macro = text_of_json(each);
        size_t name_length = strcspn(macro, "=");
        text_add(definitions, "#define %.*s %s\n", (int)name_length, macro,
                 macro + name_length + 1);
    }
    json_decref(macros);
    return rest;
}
