/* Strings. Functions that return `char *` allocate it. */
#pragma once

#include <inttypes.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#if defined(__MINGW32__)
#define PRINTF_LIKE(format_at) __attribute__((format(gnu_printf, format_at, (format_at) + 1)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#else
#define PRINTF_LIKE(format_at)
#endif

/* A growing string; start with {0}. */
typedef struct {
    char *data;
    size_t length, capacity;
} Text;

void text_add_bytes(Text *text, const char *bytes, size_t length);
PRINTF_LIKE(2) void text_add(Text *text, const char *pattern, ...);
/* Adds `separator` first, unless the text is empty. */
PRINTF_LIKE(3) void text_join(Text *text, const char *separator, const char *pattern, ...);
/* Adds a space and one word of a shell command, quoted where it must be. */
void text_add_shell_word(Text *text, const char *word);
char *text_finish(Text *text);

PRINTF_LIKE(1) char *format(const char *pattern, ...);
char *format_list(const char *pattern, va_list arguments);
char *copy_text(const char *text);

/* Declares `char *name`, formatted from the enclosing function's variable arguments. */
#define FORMAT_ARGUMENTS(name, pattern) \
    va_list name##_arguments; \
    va_start(name##_arguments, pattern); \
    char *name = format_list(pattern, name##_arguments); \
    va_end(name##_arguments)

/* A short string returned by value, for use inside one expression. */
typedef struct {
    char text[200];
} Label;

PRINTF_LIKE(1) Label label(const char *pattern, ...);
/* 5965232 becomes "5,965,232". */
Label count_label(uint64_t count);

bool equal(const char *a, const char *b);
bool equal_ignoring_case(const char *a, const char *b);
bool starts_with(const char *text, const char *prefix);
bool ends_with(const char *text, const char *suffix);
bool contains_ignoring_case(const char *text, const char *part);
/* A letter, a digit or `_`. */
bool is_name_character(char c);
/* Whether `word` is an item of a list separated by spaces. */
bool has_word(const char *list, const char *word);
/* `*` matches any run of characters and `?` any one. */
bool glob_matches(const char *pattern, const char *text);
/* Cuts white space from both ends, in place. */
char *trim(char *text);
/* Ends the field at `*cursor` at the next of `separators` and moves on. NULL after the last. */
char *next_field(char **cursor, const char *separators);
/* Reads a whole string of decimal digits. */
bool parse_count(const char *text, uint64_t *count);
/* Replaces NUL and whatever is not UTF-8 with U+FFFD. */
char *valid_utf8(const char *bytes, size_t length);
