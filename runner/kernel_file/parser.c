#include "kernel_file/parser.h"

#include <stdlib.h>
#include <string.h>

#include "base/suggest.h"

_Noreturn void reject(Parser *parser, const char *cause, ...)
{
    FORMAT_ARGUMENTS(text, cause);
    KernelFile *file = parser->file;
    file->problem = kept(parser, format("%s:%u: %.400s", file->name, parser->line, text));
    free(text);
    longjmp(parser->escape, 1);
}

_Noreturn void reject_word(Parser *parser, const char *what, const char *word,
                           const char *known_words)
{
    json_t *names = json_array();
    char *cursor = temporary(parser, copy_text(known_words));
    for (const char *name; (name = next_word(&cursor)) != NULL;)
        json_array_append_new(names, json_string(name));
    const char *hint = temporary(parser, did_you_mean(label("%.60s", word).text, names));
    json_decref(names);
    reject(parser, "unknown %s '%.60s'.%s", what, word, hint);
}

char *kept(Parser *parser, char *block)
{
    return arena_keep(&parser->file->arena, block);
}

char *temporary(Parser *parser, char *block)
{
    return arena_keep(&parser->scratch, block);
}

void *hold(Parser *parser, size_t bytes)
{
    parser->held_bytes += bytes;
    if (parser->held_bytes > MOST_BYTES_IN_A_FILE)
        reject(parser, "the tests of one file may hold 1 GiB of data in all");
    return kept(parser, allocate(bytes));
}

char *next_word(char **cursor)
{
    char *word;
    while ((word = next_field(cursor, " \t\r")) != NULL && !*word)
        continue;
    return word;
}

uint64_t parse_size(Parser *parser, const char *word, const char *what)
{
    uint64_t size;
    if (!word || !parse_count(word, &size))
        reject(parser, "%s must be a whole number, not '%.40s'", what, word ? word : "");
    return size;
}

bool parse_flag(Parser *parser, const char *word)
{
    if (!word || !has_word("true false 1 0 True False TRUE FALSE", word) || strchr(word, ' '))
        reject(parser, "expected true or false, not '%.40s'", word ? word : "");
    return strchr("tT1", *word) != NULL;
}
