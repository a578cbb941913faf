#include "kernel_file/tokens.h"

#include <ctype.h>
#include <string.h>

static const char *after_blanks(const char *at)
{
    for (;;) {
        if (starts_with(at, "/*")) {
            for (at += 2; *at && !starts_with(at, "*/");)
                at++;
            at += *at ? 2 : 0;
        } else if (starts_with(at, "//")) {
            while (*at && (*at != '\n' || at[-1] == '\\'))
                at++;
        } else if (starts_with(at, "\\\n")) {
            at += 2;
        } else if (*at != '\n' && isspace((unsigned char)*at)) {
            at++;
        } else {
            return at;
        }
    }
}

/* A quote with no partner, as in prose under #if 0, runs to the end of its line. */
static const char *after_literal(const char *at)
{
    char quote = *at++;
    while (*at && *at != '\n' && *at != quote)
        at += *at == '\\' && at[1] ? 2 : 1;
    return at + (*at == quote);
}

Token next_token(const char **cursor)
{
    const char *start = after_blanks(*cursor), *end = start;
    while (is_name_character(*end))
        end++;
    if (end == start && *start)
        end = *start == '"' || *start == '\'' ? after_literal(start) : start + 1;
    *cursor = end;
    return (Token){start, (size_t)(end - start)};
}

bool token_is(Token token, const char *word)
{
    return token.length == strlen(word) && starts_with(token.start, word);
}

bool is_keyword(Token token, const char *keyword)
{
    return token_is(token, keyword) ||
           (token.length > 2 && starts_with(token.start, "__") &&
            token_is((Token){token.start + 2, token.length - 2}, keyword));
}

bool is_name(Token token)
{
    return token.length && is_name_character(*token.start);
}

bool ends_line(Token token)
{
    return !token.length || *token.start == '\n';
}

char *token_text(Token token)
{
    Text text = {0};
    text_add_bytes(&text, token.start, token.length);
    return text_finish(&text);
}

unsigned count_lines(const char *start, const char *end)
{
    unsigned count = 0;
    for (; start < end; start++)
        count += *start == '\n';
    return count;
}

Token next_code(const char **cursor)
{
    for (Token token;;) {
        token = next_token(cursor);
        if (token_is(token, "#"))
            while (!ends_line(next_token(cursor)))
                continue;
        else if (!token_is(token, "\n"))
            return token;
    }
}

void skip_to_closing(const char **cursor, const char *opening, const char *closing)
{
    Token token;
    for (int depth = 1; depth > 0 && (token = next_code(cursor)).length;)
        depth += token_is(token, opening) - token_is(token, closing);
}
