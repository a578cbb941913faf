#include "kernel_file/declarations.h"

#include <string.h>

#include "base/json.h"

/* The next identifier outside comments, or "" at the end. */
static Label next_identifier(const char **cursor)
{
    const char *at = *cursor;
    while (*at && !is_name_character(*at)) {
        const char *end = starts_with(at, "//")   ? strchr(at, '\n')
                          : starts_with(at, "/*") ? strstr(at + 2, "*/")
                                                  : at;
        at = end ? end + 1 + (end != at && *end == '*') : at + strlen(at);
    }
    for (*cursor = at; is_name_character(**cursor);)
        ++*cursor;
    return label("%.*s", (int)(*cursor - at), at);
}

json_t *kernel_names_in(const char *source)
{
    json_t *names = json_array();
    bool is_in_kernel_head = false;
    for (Label word; *(word = next_identifier(&source)).text;) {
        is_in_kernel_head |= equal(word.text, "kernel") || equal(word.text, "__kernel");
        bool opens_parameters = source[strspn(source, " \t\n")] == '(';
        if (!is_in_kernel_head || !opens_parameters || starts_with(word.text, "__attribute") ||
            has_word("reqd_work_group_size work_group_size_hint vec_type_hint", word.text))
            continue;
        if (!array_has_text(names, word.text))
            json_array_append_new(names, json_text(word.text));
        is_in_kernel_head = false;
    }
    return names;
}
