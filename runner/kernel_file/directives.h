/* The preprocessor's directives in a source. */
#pragma once

#include "kernel_file/tokens.h"

typedef struct {
    const char *start, *end; /* the '#', and past the line's end. `start` is NULL after the last */
    Token name, operand, second_operand;
    bool follows_code; /* since the directive before it */
} Directive;

Directive next_directive(const char **cursor);
bool opens_condition(const Directive *directive);
/* #else, #elif or #endif. */
bool ends_branch(const Directive *directive);
bool is_pragma_once(const Directive *directive);
/* The name between the quotes or angle brackets of an #include, or NULL where a macro gives it. */
char *included_name(const Directive *directive);

bool has_pragma_once(const char *source);
/* The macro of an #ifndef and #define that enclose the whole source; of length 0 for none. */
Token include_guard(const char *source);
