#pragma once

#include <stdlib.h>
#include <string.h>

#include "opencl/routines/lists_word.h"

/* The first of `words` that `list` lacks; or, with no list, the first that comes twice. "" where
 * there is none. */
static void *odd_word(const void *words, const void *list)
{
    const char *rest = words;
    char *word = calloc(strlen(rest) + 1, 1);
    if (!word)
        exit(2);
    while (*(rest += strspn(rest, " ;"))) {
        size_t length = strcspn(rest, " ;");
        memcpy(word, rest, length);
        word[length] = '\0';
        rest += length;
        if (list ? !lists_word(list, word) : lists_word(rest, word))
            return word;
    }
    *word = '\0';
    return word;
}
