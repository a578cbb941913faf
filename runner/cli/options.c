#include "cli/options.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/suggest.h"
#include "base/terminal.h"
#include "record/privacy.h"

static _Noreturn void show_help(const Command *command)
{
    print_verbatim("Usage: clcanary %s %s\n\n%s.\n\nOptions:\n", command->name, command->usage,
                   command->purpose);
    for (const Option *option = command->options; option->name; option++)
        print_verbatim("  %-22s %s\n", label("%s %s", option->name, option->value_name).text,
                       option->help);
    print_verbatim("\n%s", command->details);
    _Exit(status_after_output(EXIT_NOTHING_NEW));
}

static const Option *find_option(const Command *command, const char *name)
{
    json_t *names = json_pack("[s]", "--help");
    for (const Option *option = command->options; option->name; option++) {
        if (equal(option->name, name)) {
            json_decref(names);
            return option;
        }
        json_array_append_new(names, json_string(option->name));
    }
    die("'%s' has no option %s.%s See 'clcanary %s --help'.", command->name, name,
        did_you_mean(name, names), command->name);
}

/* A path stays as the system gave it, which need not be UTF-8. */
static json_t *path_json(const char *text)
{
    char *path = expand_path(own_identity(), text);
    json_t *value = json_string_nocheck(path);
    free(path);
    return value;
}

static json_t *parse_value(const Option *option, const char *text)
{
    uint64_t count;
    char *end;
    if (!*text && option->kind != OPTION_TEXT)
        die("%s needs a value: %s %s", option->name, option->name, option->value_name);
    switch (option->kind) {
    case OPTION_PATH:
        return path_json(text);
    case OPTION_COUNT:
        if (!parse_count(text, &count))
            die("%s takes a whole number, not '%s'", option->name, text);
        return json_count(count);
    case OPTION_SECONDS: {
        double seconds = strtod(text, &end);
        if (*end || !(seconds > 0 && seconds <= 1e6))
            die("%s takes seconds, above 0 and up to 1000000, not '%s'", option->name, text);
        return json_real(seconds);
    }
    default:
        return json_text(text);
    }
}

static void store(json_t *options, const Option *option, json_t *value)
{
    if (!option->is_repeatable) {
        if (get(options, option->key) && !json_equal(get(options, option->key), value))
            die("%s is given twice", option->name);
        put(options, option->key, value);
        return;
    }
    if (!get(options, option->key))
        put(options, option->key, json_array());
    json_array_append_new(get(options, option->key), value);
}

json_t *parse_options(const Command *command, int count, char **words)
{
    json_t *options = json_pack("{s[]}", "words");
    bool are_options_over = false;
    for (int i = 0; i < count; i++) {
        const char *word = words[i];
        if (are_options_over || word[0] != '-' || isdigit((unsigned char)word[1])) {
            json_array_append_new(get(options, "words"),
                                  are_options_over ? json_string_nocheck(word) : path_json(word));
            continue;
        }
        if (equal(word, "--help") || equal(word, "-h"))
            show_help(command);
        are_options_over = equal(word, "--");
        if (are_options_over)
            continue;

        const Option *option =
            find_option(command, label("%.*s", (int)strcspn(word, "="), word).text);
        const char *attached = strchr(word, '=');
        if (option->kind == OPTION_FLAG && attached)
            die("%s takes no value", option->name);
        if (option->kind == OPTION_FLAG)
            store(options, option, json_true());
        else if (attached || (i + 1 < count && !starts_with(words[i + 1], "--")))
            store(options, option, parse_value(option, attached ? attached + 1 : words[++i]));
        else
            die("%s needs a value: %s %s", option->name, option->name, option->value_name);
    }
    return options;
}

void refuse_extra_words(const json_t *options, const char *command, size_t most)
{
    const json_t *extra = json_array_get(get(options, "words"), most);
    if (extra)
        die("'%s' does not take '%s'. See 'clcanary %s --help'.", command, text_of_json(extra),
            command);
}
