#pragma once

#include <stddef.h>

typedef struct {
    int code;
    const char *name; /* of a code that no case meets, and that model/codes.c therefore lacks */
    const char *meaning;
} CodeMeaning;

extern const CodeMeaning code_meanings[];
extern const size_t code_meaning_count;
