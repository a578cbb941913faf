#pragma once

#include <string.h>

static int lists_word(const char *list, const char *word)
{
    for (const char *at = list; (at = strstr(at, word)) != NULL; at++)
        if ((at == list || strchr(" ;", at[-1])) && strchr(" ;", at[strlen(word)]))
            return 1;
    return 0;
}
