/* The lines and sections of a kernel file's header. */
#include <string.h>

#include "kernel_file/parser.h"

enum { MOST_TESTS = 10000 };

/* A header copied from a web page has these. */
#define NO_BREAK_SPACE "\xc2\xa0"

/* Moves `*at` past any spaces and `word`, if that is what follows. */
static bool pass(const char **at, const char *word)
{
    *at += strspn(*at, " \t\r" NO_BREAK_SPACE);
    if (!starts_with(*at, word))
        return false;
    *at += strlen(word);
    return true;
}

bool opens_section(const char *line, const char *name)
{
    return pass(&line, "[") && pass(&line, name) && pass(&line, "]") &&
           (pass(&line, "!*/") || !*line || *line == '\n' || *line == '#');
}

/* Splits "key: value" and returns the value. */
static char *split_entry(Parser *parser, char *entry, const char **key)
{
    char *value = entry;
    *key = trim(next_field(&value, ":"));
    if (!value)
        reject(parser, "expected 'key: value' or a [section], not '%.40s'", *key);
    return trim(value);
}

/* Joins continued lines and drops comments, in place. NULL at the end of the header. */
static char *next_entry(Parser *parser, char **cursor, unsigned *line_count)
{
    char *entry = NULL, *end = NULL;
    for (char *line; (line = next_field(cursor, "\n")) != NULL;) {
        ++*line_count;
        for (char *space = line; (space = strstr(space, NO_BREAK_SPACE)) != NULL;)
            space[0] = space[1] = ' ';
        line = trim(line);
        if (!entry)
            parser->line = *line_count;
        if (!entry && starts_with(line, "#@"))
            return line;
        line = trim(next_field(&line, "#"));
        size_t length = strlen(line);
        bool goes_on = length && line[length - 1] == '\\';
        if (!entry && !length)
            continue;
        if (!entry)
            entry = end = line;
        end = (char *)memmove(end, line, length + 1) + length;
        if (!goes_on)
            break;
        end[-1] = ' ';
    }
    return entry ? trim(entry) : NULL;
}

/* The source runs to the next test, and keeps its comments and line ends. */
static void take_source_section(Parser *parser, char **cursor, unsigned *line_count)
{
    set_program(parser, *cursor ? *cursor : "");
    for (char *end; *cursor && (end = strchr(*cursor, '\n')) != NULL;) {
        ++*line_count;
        *cursor = end + 1;
        if (opens_section(*cursor, "test")) {
            *end = '\0';
            return;
        }
    }
    *cursor = NULL;
}

static void begin_test(Parser *parser)
{
    unsigned line = parser->line;
    if (parser->test)
        finish_test(parser);
    parser->line = line;
    if (parser->file->test_count == MOST_TESTS)
        reject(parser, "a file may have %d tests", MOST_TESTS);
    parser->test = add_file_test(parser->file, parser->defaults);
    parser->test->name = NULL;
    parser->test->line = line;
}

static void read_entry(Parser *parser, char *entry)
{
    if (*entry == '[' || starts_with(entry, "program_binary_file"))
        reject(parser,
               "'%.40s' is not supported; the sections are [config], [test] and [program source]",
               entry);
    bool is_own = starts_with(entry, "#@");
    const char *key;
    char *value = split_entry(parser, is_own ? entry + 2 : entry, &key);
    if (is_own)
        set_own_key(parser, key, value);
    else
        set_key(parser, key, value);
}

/* Of a test that is not read, the revision still covers the data files. */
static void skim_entry(Parser *parser, char *entry)
{
    bool counts = parser->extent == READ_CONFIG && starts_with(entry, "arg_");
    const char *name = counts ? data_file_named_in(entry) : NULL;
    if (name)
        digest_data_file(parser, name);
}

void parse_header(Parser *parser, char *cursor, unsigned line_count)
{
    parser->defaults = (FileTest){.global = RANGE(1, 1, 1)};
    bool has_config = false, is_skimming = false;
    for (char *entry; (entry = next_entry(parser, &cursor, &line_count)) != NULL;) {
        bool is_config = opens_section(entry, "config");
        if (is_config ? has_config : !has_config && !starts_with(entry, "#@"))
            reject(parser, "a header starts with [config], and has just one");
        if (is_config)
            has_config = true;
        else if (opens_section(entry, "program source"))
            take_source_section(parser, &cursor, &line_count);
        else if (is_skimming)
            skim_entry(parser, entry);
        else if (!opens_section(entry, "test"))
            read_entry(parser, entry);
        else if (parser->extent == READ_ALL)
            begin_test(parser);
        else
            is_skimming = true;
    }
    if (!has_config)
        reject(parser, "the header has no [config] section");
    if (parser->test)
        finish_test(parser);
    finish_lists(parser);
    if (!parser->file->about.asks)
        parser->file->about.asks = parser->defaults.name;
}
