#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

void text_add_bytes(Text *text, const char *bytes, size_t length)
{
    if (!text->data || text->length + length >= text->capacity) {
        text->capacity = (text->length + length) * 3 / 2 + 32;
        text->data = reallocate(text->data, text->capacity);
    }
    if (length)
        memcpy(text->data + text->length, bytes, length);
    text->length += length;
    text->data[text->length] = '\0';
}

void text_add(Text *text, const char *pattern, ...)
{
    FORMAT_ARGUMENTS(addition, pattern);
    text_add_bytes(text, addition, strlen(addition));
    free(addition);
}

void text_join(Text *text, const char *separator, const char *pattern, ...)
{
    FORMAT_ARGUMENTS(addition, pattern);
    text_add(text, "%s%s", text->length ? separator : "", addition);
    free(addition);
}

void text_add_shell_word(Text *text, const char *word)
{
    bool is_plain = *word != '\0';
    for (const char *c = word; *c; c++)
        is_plain = is_plain && (isalnum((unsigned char)*c) || strchr("_-+./:,=@", *c));
    text_join(text, " ", "%s", is_plain ? word : "'");
    if (is_plain)
        return;
    for (const char *c = word; *c; c++)
        text_add_bytes(text, *c == '\'' ? "'\\''" : c, *c == '\'' ? 4 : 1);
    text_add(text, "'");
}

char *text_finish(Text *text)
{
    char *data = text->data ? text->data : allocate(1);
    *text = (Text){0};
    return data;
}

char *format_list(const char *pattern, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, pattern, again);
    va_end(again);
    size_t size = length < 0 ? 1 : (size_t)length + 1;
    char *text = allocate(size);
    vsnprintf(text, size, pattern, arguments);
    return text;
}

char *format(const char *pattern, ...)
{
    FORMAT_ARGUMENTS(text, pattern);
    return text;
}

char *copy_text(const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(allocate(size), text, size);
}

Label label(const char *pattern, ...)
{
    Label result;
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(result.text, sizeof result.text, pattern, arguments);
    va_end(arguments);
    return result;
}

Label count_label(uint64_t count)
{
    Label digits = label("%" PRIu64, count), result = {{0}};
    size_t length = strlen(digits.text), written = 0;
    for (size_t i = 0; i < length; i++) {
        if (i && (length - i) % 3 == 0)
            result.text[written++] = ',';
        result.text[written++] = digits.text[i];
    }
    return result;
}

/* FNV-1a: it only has to notice an edit. */
bool equal(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

bool equal_ignoring_case(const char *a, const char *b)
{
    return strlen(a) == strlen(b) && contains_ignoring_case(a, b);
}

bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && equal(text + length - suffix_length, suffix);
}

bool contains_ignoring_case(const char *text, const char *part)
{
    for (;; text++) {
        size_t i = 0;
        while (part[i] && tolower((unsigned char)text[i]) == tolower((unsigned char)part[i]))
            i++;
        if (!part[i] || !*text)
            return !part[i];
    }
}

bool is_name_character(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

bool has_word(const char *list, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = list; length && (at = strstr(at, word)) != NULL; at++)
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

bool glob_matches(const char *pattern, const char *text)
{
    const char *after_star = NULL, *retry = NULL;
    while (*text) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = text;
        } else if (*pattern == '?' || *pattern == *text) {
            pattern++;
            text++;
        } else if (after_star) {
            pattern = after_star;
            text = ++retry;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

char *trim(char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    size_t length = strlen(text);
    while (length && isspace((unsigned char)text[length - 1]))
        text[--length] = '\0';
    return text;
}

char *next_field(char **cursor, const char *separators)
{
    char *field = *cursor;
    if (!field)
        return NULL;
    char *end = field + strcspn(field, separators);
    *cursor = *end ? end + 1 : NULL;
    *end = '\0';
    return field;
}

bool parse_count(const char *text, uint64_t *count)
{
    char *end;
    errno = 0;
    *count = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && !*end && !errno;
}

/* The length of the well-formed character at `bytes`, or 0. */
static size_t character_length(const unsigned char *bytes, size_t available)
{
    static const uint32_t smallest[] = {0, 1, 0x80, 0x800, 0x10000};
    size_t length = *bytes < 0x80 ? 1 : *bytes < 0xe0 ? 2 : *bytes < 0xf0 ? 3 : 4;
    if (length > available || (*bytes & 0xc0) == 0x80 || *bytes > 0xf4)
        return 0;
    uint32_t point = length == 1 ? *bytes : *bytes & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        point = point << 6 | (bytes[i] & 0x3f);
    }
    bool is_surrogate = point >= 0xd800 && point <= 0xdfff;
    return point < smallest[length] || point > 0x10ffff || is_surrogate ? 0 : length;
}

char *valid_utf8(const char *bytes, size_t length)
{
    Text text = {0};
    size_t run_start = 0;
    for (size_t at = 0; at < length;) {
        size_t step = character_length((const unsigned char *)bytes + at, length - at);
        if (!step) {
            text_add_bytes(&text, bytes + run_start, at - run_start);
            text_add_bytes(&text, "\xef\xbf\xbd", 3);
            run_start = at + 1;
        }
        at += step ? step : 1;
    }
    if (length)
        text_add_bytes(&text, bytes + run_start, length - run_start);
    return text_finish(&text);
}
