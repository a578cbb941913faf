#pragma once

enum { INDENT = 4 };

/* The same program without comments, with one statement to a line. A block's lines are indented,
 * and so is the rest of a statement that is too long for one. */
char *tidy_source(const char *source);
