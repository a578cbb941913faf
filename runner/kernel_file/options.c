#include "kernel_file/options.h"

#include <stdlib.h>
#include <string.h>

#include "base/files.h"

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

/* Takes one option, and returns its folder if it is -I. */
static char *take_option(const char **at)
{
    char *word = take_word(at), *folder = NULL;
    if (starts_with(word, "-I"))
        folder = word[2] ? copy_text(word + 2) : take_word(at);
    free(word);
    return folder;
}

json_t *include_folders(const char *options)
{
    json_t *folders = json_array();
    while (*options) {
        char *folder = take_option(&options);
        if (folder && *folder)
            json_array_append_new(folders, json_string_nocheck(folder));
        free(folder);
    }
    return folders;
}

char *without_absolute_folders(const char *options)
{
    Text rest = {0};
    while (options[strspn(options, SPACES)]) {
        const char *start = rest.length ? options : options + strspn(options, SPACES);
        char *folder = take_option(&options);
        if (!folder || !is_absolute_path(folder))
            text_add_bytes(&rest, start, (size_t)(options - start));
        free(folder);
    }
    return text_finish(&rest);
}
