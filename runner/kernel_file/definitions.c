#include "kernel_file/definitions.h"

#include <stdlib.h>
#include <string.h>

static bool are_same(Token a, Token b)
{
    return a.length && a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

Definition next_definition(const char **cursor)
{
    Definition found = {0};
    for (Token token, last = {0}; (token = next_code(cursor)).length; last = token) {
        found.start = found.start ? found.start : token.start;
        found.is_kernel |= is_keyword(token, "kernel");
        if (token_is(token, "(")) {
            if (!token_is(last, "__attribute__")) {
                found.name = last;
                found.parameters = *cursor;
            }
            skip_to_closing(cursor, "(", ")");
        } else if (token_is(token, "{")) {
            skip_to_closing(cursor, "{", "}");
            found.end = *cursor;
            if (is_name(found.name) && token_is(last, "("))
                return found;
        } else if (token_is(token, ";")) {
            found = (Definition){0};
        }
    }
    return (Definition){0};
}

size_t count_mentions(const char *source, Token name)
{
    size_t count = 0;
    for (Token token; (token = next_token(&source)).length;)
        count += are_same(token, name);
    return count;
}

/* A comment on lines of its own, right above a function, goes with it. */
static const char *start_with_comment(const char *from, const char *start)
{
    if (start - from < 3 || strncmp(start - 3, "*/\n", 3) != 0)
        return start;
    const char *comment = start - 3;
    while (comment > from && !starts_with(comment, "/*"))
        comment--;
    const char *cursor = comment;
    bool is_whole = comment > from && comment[-1] == '\n' && next_token(&cursor).start == start - 1;
    return is_whole ? comment : start;
}

/* NULL where every function is mentioned somewhere. */
static char *without_unmentioned(const char *source, const char *kernels)
{
    Text rest = {0};
    const char *cursor = source, *from = source;
    for (Definition each; (each = next_definition(&cursor)).start;) {
        bool has_directive = memchr(each.start, '#', (size_t)(each.end - each.start));
        if (has_directive || count_mentions(kernels, each.name) ||
            count_mentions(source, each.name) > 1)
            continue;
        text_add_bytes(&rest, from, (size_t)(start_with_comment(from, each.start) - from));
        from = each.end;
    }
    if (from == source)
        return NULL;
    text_add(&rest, "%s", from);
    return text_finish(&rest);
}

char *source_for_kernels(const char *source, const char *kernels)
{
    char *rest = copy_text(source);
    if (strstr(source, "##")) /* a name may be put together */
        return rest;
    for (char *less; (less = without_unmentioned(rest, kernels)) != NULL; rest = less)
        free(rest);
    return rest;
}
