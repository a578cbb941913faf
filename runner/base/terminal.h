/* All output for people goes through here, so that no driver's text can steer the terminal. */
#pragma once

#include <stdbool.h>

#include "base/text.h"

enum { EXIT_NOTHING_NEW = 0, EXIT_FINDINGS = 1, EXIT_TROUBLE = 2, EXIT_NO_DEVICE = 3 };

typedef enum { STYLE_PLAIN, STYLE_BOLD, STYLE_DIM, STYLE_BAD, STYLE_WARNING, STYLE_GOOD } Style;

bool stdout_is_terminal(void);
/* Each prints one line, with control characters and those that reorder text shown as escapes. */
PRINTF_LIKE(1) void say(const char *pattern, ...);
PRINTF_LIKE(2) void say_styled(Style style, const char *pattern, ...);
PRINTF_LIKE(1) void complain(const char *pattern, ...);
PRINTF_LIKE(1) _Noreturn void die(const char *pattern, ...);
/* For text that is inert already, such as help and JSON. Adds no line end. */
PRINTF_LIKE(1) void print_verbatim(const char *pattern, ...);
/* The status to exit with: EXIT_TROUBLE and a message where output was lost, or else `status`. A
 * reader that went away, as `head` does, has lost nothing that it wanted. */
int status_after_output(int status);
/* Names the one function that die() calls first. */
void before_dying(void (*clean_up)(void));
/* Prints the lines of `text`, each behind `indent`. */
void say_lines(const char *indent, const char *text);
/* Shows a line that the next output replaces. Does nothing in a pipe. */
PRINTF_LIKE(1) void show_progress(const char *pattern, ...);
