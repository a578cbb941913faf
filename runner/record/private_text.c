#include "record/private_text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/memory.h"
#include "kernel_file/kernel_file.h"

/* Each stand-in doubles the ways to read a path, so only the first few may be taken literally. */
enum { MOST_LITERAL_STAND_INS = 8 };

static bool is_one_of(char c, const char *set)
{
    return c && strchr(set, c);
}

/* Of any system: a driver under Wine or WSL prints both kinds. */
static bool is_separator(char c)
{
    return is_one_of(c, "/\\");
}

/* A letter or a digit of any script. */
static bool is_letter(char c)
{
    return isalnum((unsigned char)c) || (unsigned char)c >= 0x80;
}

static bool is_windows_path(const char *at)
{
    return (isalpha((unsigned char)*at) && at[1] == ':' && is_separator(at[2])) ||
           starts_with(at, "\\\\");
}

static bool looks_like_path(const char *at)
{
    size_t prefix = *at == '~' ? 1 : starts_with(at, "..") ? 2 : *at == '.';
    return *at == '/' || (prefix && is_separator(at[prefix])) || is_windows_path(at);
}

/* The length of `name` where it stands at `at` and is not the start of a longer word, or 0. Windows
 * minds neither case nor the direction of a slash. */
static size_t match(const char *at, const char *name, bool as_windows)
{
    size_t length = 0;
    for (; name[length]; length++) {
        char found = at[length], wanted = name[length];
        bool is_alike = tolower((unsigned char)found) == tolower((unsigned char)wanted) ||
                        (is_separator(found) && is_separator(wanted));
        if (as_windows ? !is_alike : found != wanted)
            return 0;
    }
    return is_letter(at[length]) ? 0 : length;
}

/* Adds the stand-in for the `length` bytes at `at`, or with none the next byte. Returns the rest.
 */
static const char *advance(Text *clean, const char *at, size_t length, const char *stand_in)
{
    text_add_bytes(clean, length ? stand_in : at, length ? strlen(stand_in) : 1);
    return at + MAX_OF(length, 1);
}

static void add_clean_path(Text *clean, const Identity *identity, const char *path)
{
    bool as_windows = is_windows_path(path);
    const char *at = path;
    size_t length = match(path, identity->home, as_windows);
    if (length && (!path[length] || is_separator(path[length])))
        at = advance(clean, at, length, "~");

    /* A kernel file's name is its case's id. */
    const char *end = is_kernel_file_name(path) ? base_name(path) : path + strlen(path);
    bool is_home_named_after_user = equal(base_name(identity->home), identity->user);
    while (at < end) {
        bool starts_word = at == path || !is_letter(at[-1]);
        if (!is_home_named_after_user && (length = match(at, identity->home, as_windows)) != 0)
            at = advance(clean, at, length, "$HOME");
        else if (starts_word && (length = match(at, identity->user, as_windows)) != 0)
            at = advance(clean, at, length, "$USER");
        else
            at = advance(clean, at, starts_word ? match(at, identity->host, as_windows) : 0,
                         "$HOSTNAME");
    }
    text_add(clean, "%s", at);
}

/* As in "-I/opt", or in a compiler's coloured "\033[1m/opt". */
static bool follows_option_or_colour(const char *text, const char *at)
{
    if (at - text >= 2 && at[-2] == '-' && isupper((unsigned char)at[-1]))
        return at - text == 2 || !is_letter(at[-3]);
    if (!is_one_of(*--at, "mK"))
        return false;
    while (at > text && is_one_of(at[-1], "0123456789;"))
        at--;
    return at - text >= 2 && starts_with(at - 2, "\033[");
}

static bool path_starts_at(const Identity *identity, const char *text, const char *at)
{
    if (!looks_like_path(at))
        return false;
    if (at == text || follows_option_or_colour(text, at))
        return !starts_with(at, "//");
    if (starts_with(at, "//")) /* a comment, or the slashes of file:///opt */
        return false;
    if (at - text >= 3 && starts_with(at - 3, "://"))
        return true;
    bool follows_operand = is_letter(at[-1]) || is_one_of(at[-1], "_)]./");
    /* A home such as /home/kim is no division, whatever stands before it. /root may be one. */
    return !follows_operand || (base_name(identity->home) > identity->home + 1 &&
                                match(at, identity->home, is_windows_path(at)));
}

/* The length of the path that starts at `path` in running text, or 0 where that is a division. */
static size_t path_length(const Identity *identity, const char *text, const char *path)
{
    static const char ends[] = " \t\r\n\033:;,'\"`<>|*=()[]{}";
    bool as_windows = is_windows_path(path);
    const char *before = path > text ? path - 1 : "=";
    size_t quoted = strcspn(path, label("%c\n", *before).text);
    if (is_one_of(*before, "'\"") && path[quoted] == *before)
        return quoted;

    const char *at = path + MAX_OF(match(path, identity->home, as_windows), as_windows ? 2 : 0);
    for (bool has_dot = false; *at;) {
        /* "/mnt/my data/kim" goes on after its blank, and "/tmp/k.cl sum/root" does not. */
        bool is_inner_blank = *at == ' ' && !has_dot && !looks_like_path(at + 1) && at[1] != '-' &&
                              is_separator(at[1 + strcspn(at + 1, " /\\\n")]);
        if (is_one_of(*at, ends) && !is_inner_blank)
            break;
        has_dot = *at == '.' || (has_dot && !is_separator(*at));
        at += MAX_OF(match(at, identity->user, as_windows), 1);
    }
    while (at > path + 1 && at[-1] == '.') /* the sentence's full stop */
        at--;
    size_t length = (size_t)(at - path);
    bool is_division = *path == '/' && !is_one_of(*before, "=:") &&
                       strcspn(path + 1, " /") + 1 >= strcspn(path, ends);
    return is_division ? 0 : length;
}

/* Compilers quote the kernel, where a variable may be called as the host is. */
static bool is_in_line_of_code(const char *at)
{
    return is_one_of(at[strcspn(at, "\r\n") - 1], ";{}");
}

static char *redact_text(const Identity *identity, const char *text, bool is_log)
{
    Text clean = {0};
    for (const char *at = text; *at;) {
        size_t length = path_starts_at(identity, text, at) ? path_length(identity, text, at) : 0;
        bool starts_word = at == text || !is_name_character(at[-1]);
        if (length) {
            char *path = format("%.*s", (int)length, at);
            add_clean_path(&clean, identity, path);
            free(path);
            at += length;
        } else if (starts_word && (length = match(at, identity->user, false)) != 0 &&
                   at[length] == '@') {
            at = advance(&clean, at, length, "$USER");
        } else {
            length = starts_word ? match(at, identity->host, false) : 0;
            bool is_host = length && at[length] != '_' &&
                           ((at > text && at[-1] == '@') || (is_log && !is_in_line_of_code(at)));
            at = advance(&clean, at, is_host ? length : 0, "$HOSTNAME");
        }
    }
    return text_finish(&clean);
}

char *redact_message(const Identity *identity, const char *message)
{
    return redact_text(identity, message, false);
}

char *redact_log(const Identity *identity, const char *log)
{
    return redact_text(identity, log, true);
}

char *redact_path(const Identity *identity, const char *path)
{
    if (!looks_like_path(path))
        return copy_text(path);
    Text clean = {0};
    add_clean_path(&clean, identity, path);
    return text_finish(&clean);
}

/* Reads one word without its quotes, and moves `*cursor` to the end of it. */
static char *read_shell_word(const char **cursor)
{
    Text word = {0};
    const char *at = *cursor;
    for (bool is_quoted = false; *at && (is_quoted || *at != ' '); at++) {
        if (*at == '\'') {
            is_quoted = !is_quoted;
            continue;
        }
        at += !is_quoted && *at == '\\' && at[1];
        text_add_bytes(&word, at, 1);
    }
    *cursor = at;
    return text_finish(&word);
}

/* Takes the word as it is written, and without its quotes. */
static char *redact_word(const Identity *identity, const char *written, const char *word)
{
    if (!looks_like_path(word))
        return strchr(word, '=') ? redact_message(identity, written) : copy_text(written);
    char *path = redact_path(identity, word);
    if (*written != '\'' && !strchr(path, '$'))
        return path;
    Text quoted = {0}; /* for clcanary to expand, since not every shell has these variables set */
    text_add_shell_word(&quoted, path);
    free(path);
    return text_finish(&quoted);
}

char *redact_command(const Identity *identity, const char *command)
{
    Text clean = {0};
    for (const char *at = command; *at; at += *at == ' ') {
        const char *start = at;
        char *word = read_shell_word(&at), *written = format("%.*s", (int)(at - start), start);
        char *redacted = redact_word(identity, written, word);
        text_join(&clean, " ", "%s", redacted);
        free(redacted);
        free(written);
        free(word);
    }
    return text_finish(&clean);
}

/* Expands the stand-ins, except those whose bit is set in `literal`, and counts them. */
static char *read_path(const Identity *identity, const char *path, unsigned literal,
                       unsigned *count)
{
    const char *const meanings[][2] = {{"~", identity->home},
                                       {"$HOME", identity->home},
                                       {"$USER", identity->user},
                                       {"$HOSTNAME", identity->host}};
    Text full = {0};
    *count = 0;
    for (const char *at = path; *at;) {
        bool may_be_home =
            at == path && (!at[1] || is_separator(at[1]) || starts_with(at, "~$HOME"));
        size_t i = may_be_home ? 0 : 1;
        while (i < COUNT_OF(meanings) && !starts_with(at, meanings[i][0]))
            i++;
        if (i == COUNT_OF(meanings)) {
            text_add_bytes(&full, at++, 1);
            continue;
        }
        text_add(&full, "%s", meanings[i][literal & 1 ? 0 : 1]);
        at += strlen(meanings[i][0]);
        literal >>= 1;
        ++*count;
    }
    return text_finish(&full);
}

char *expand_path(const Identity *identity, const char *path)
{
    unsigned count;
    char *expanded = read_path(identity, path, 0, &count);
    for (unsigned literal = (1U << MIN_OF(count, MOST_LITERAL_STAND_INS)) - 1; literal; literal--) {
        char *reading = read_path(identity, path, literal, &count);
        if (is_file(reading) || is_folder(reading)) {
            free(expanded);
            return reading;
        }
        free(reading);
    }
    return expanded;
}
