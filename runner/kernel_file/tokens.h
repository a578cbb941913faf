/* OpenCL C as the preprocessor first sees it: words and signs, without comments. */
#pragma once

#include "base/text.h"

typedef struct {
    const char *start;
    size_t length; /* 0 at the end of the source */
} Token;

/* A name, a number, a quoted literal or one other character, which may be a line's end. */
Token next_token(const char **cursor);
/* The same, but it passes over line ends and directives. */
Token next_code(const char **cursor);
/* From behind an opening bracket to behind its partner. */
void skip_to_closing(const char **cursor, const char *opening, const char *closing);
bool token_is(Token token, const char *word);
/* Also with two underscores before it. */
bool is_keyword(Token token, const char *keyword);
bool is_name(Token token);
bool ends_line(Token token);
char *token_text(Token token);
unsigned count_lines(const char *start, const char *end);
