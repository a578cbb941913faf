#include "base/terminal.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "base/os.h"

static uv_once_t lock_once = UV_ONCE_INIT;
static uv_mutex_t lock; /* guards the next two */
static bool progress_is_shown;
static int output_error; /* the errno of the first write to standard output that failed */

static void (*last_wish)(void);

bool stdout_is_terminal(void)
{
    const char *kind = getenv("TERM");
    return uv_guess_handle(1) == UV_TTY && !(kind && equal(kind, "dumb"));
}

static bool wants_colour(void)
{
    const char *no_colour = getenv("NO_COLOR");
    return stdout_is_terminal() && !(no_colour && *no_colour);
}

/* The length in bytes of a character that reorders text or breaks its line, or 0. */
static size_t layout_control_at(const unsigned char *c, unsigned *point)
{
    if (c[0] == 0xd8 && c[1] == 0x9c) {
        *point = 0x061c;
        return 2;
    }
    *point = c[0] == 0xe2 ? 0x2000U | (c[1] & 0x3fU) << 6 | (c[2] & 0x3fU) : 0;
    bool is_control = *point == 0x200e || *point == 0x200f ||
                      (*point >= 0x2028 && *point <= 0x202e) ||
                      (*point >= 0x2066 && *point <= 0x206f);
    return is_control ? 3 : 0;
}

static char *made_inert(const char *text)
{
    Text inert = {0};
    char *valid = valid_utf8(text, strlen(text));
    for (const unsigned char *c = (const unsigned char *)valid; *c; c++) {
        unsigned point;
        size_t length = layout_control_at(c, &point);
        if (length) {
            text_add(&inert, "\\u%04x", point);
            c += length - 1;
        } else if (*c == 0xc2 && c[1] < 0xa0) { /* the C1 controls, which include a one-byte CSI */
            text_add(&inert, "\\x%02x", *++c);
        } else if ((*c < ' ' && *c != '\t') || *c == 0x7f) {
            text_add(&inert, "\\x%02x", *c);
        } else {
            text_add_bytes(&inert, (const char *)c, 1);
        }
    }
    free(valid);
    return text_finish(&inert);
}

static void make_lock(void)
{
    uv_mutex_init(&lock);
}

static void take_lock(void)
{
    uv_once(&lock_once, make_lock);
    uv_mutex_lock(&lock);
}

/* A failure is only noted, so that a run goes on to write its results. */
static void write_now(FILE *stream, const char *text)
{
    bool has_failed = fputs(text, stream) == EOF || fflush(stream) == EOF;
    if (has_failed && stream == stdout && !output_error)
        output_error = errno ? errno : EIO;
}

static void replace_progress(FILE *stream, const char *text, bool is_progress)
{
    take_lock();
    if (progress_is_shown && !is_progress)
        write_now(stdout, "\r\033[K");
    write_now(stream, text);
    progress_is_shown = is_progress;
    uv_mutex_unlock(&lock);
}

static void put_line(FILE *stream, const char *before, char *owned_text, const char *after)
{
    char *inert = made_inert(owned_text), *line = format("%s%s%s\n", before, inert, after);
    replace_progress(stream, line, false);
    free(line);
    free(inert);
    free(owned_text);
}

void print_verbatim(const char *pattern, ...)
{
    FORMAT_ARGUMENTS(text, pattern);
    replace_progress(stdout, text, false);
    free(text);
}

int status_after_output(int status)
{
    take_lock();
    int error = output_error;
    uv_mutex_unlock(&lock);
    if (!error || os_means_reader_left(error))
        return status;
    complain("cannot write to standard output: %s", strerror(error));
    return EXIT_TROUBLE;
}

void say(const char *pattern, ...)
{
    FORMAT_ARGUMENTS(text, pattern);
    put_line(stdout, "", text, "");
}

void say_styled(Style style, const char *pattern, ...)
{
    static const char *const escapes[] = {"",           "\033[1m",  "\033[2m",
                                          "\033[1;31m", "\033[33m", "\033[32m"};
    bool is_coloured = style != STYLE_PLAIN && wants_colour();
    FORMAT_ARGUMENTS(text, pattern);
    put_line(stdout, is_coloured ? escapes[style] : "", text, is_coloured ? "\033[0m" : "");
}

void complain(const char *pattern, ...)
{
    FORMAT_ARGUMENTS(text, pattern);
    put_line(stderr, "clcanary: ", text, "");
}

void before_dying(void (*clean_up)(void))
{
    last_wish = clean_up;
}

_Noreturn void die(const char *pattern, ...)
{
    FORMAT_ARGUMENTS(text, pattern);
    put_line(stderr, "clcanary: ", text, "");
    if (last_wish)
        last_wish();
    _Exit(EXIT_TROUBLE);
}

void say_lines(const char *indent, const char *text)
{
    char *copy = copy_text(text), *cursor = copy;
    for (char *line; (line = next_field(&cursor, "\r\n")) != NULL;)
        if (*line)
            say("%s%s", indent, line);
    free(copy);
}

void show_progress(const char *pattern, ...)
{
    if (!stdout_is_terminal())
        return;
    FORMAT_ARGUMENTS(text, pattern);
    /* With wrapping off, or a long line could not be replaced. */
    char *inert = made_inert(text), *line = format("\r\033[K\033[?7l%s\033[?7h", inert);
    replace_progress(stdout, line, true);
    free(line);
    free(inert);
    free(text);
}
