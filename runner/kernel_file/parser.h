/* What the parts of the kernel-file reader share. */
#pragma once

#include <setjmp.h>

#include "kernel_file/kernel_file.h"
#include "kernel_file/layout.h"

/* The keys whose values add up when they are repeated. */
typedef enum {
    LIST_ASKS,
    LIST_STORY,
    LIST_SOURCE,
    LIST_OPTIONS,
    LIST_DEVICE_EXTENSIONS,
    LIST_PLATFORM_EXTENSIONS,
    LIST_FEATURES,
    LIST_COUNT
} ListKey;

typedef struct {
    KernelFile *file;
    Extent extent;
    unsigned line; /* where the entry being read begins */
    jmp_buf escape;
    Arena scratch; /* freed when the file has been read */

    FileTest defaults; /* from [config] */
    FileTest *test;    /* the one being read, or NULL in [config] */
    Text lists[LIST_COUNT];
    const char *program;   /* before its includes are put in place */
    unsigned program_line; /* of program_source_file or [program source] */
    json_t *data_files;    /* by name: where the file's arena holds its contents */
    uint64_t held_bytes;
    uint64_t digest;
} Parser;

/* parser.c */
PRINTF_LIKE(2) _Noreturn void reject(Parser *parser, const char *cause, ...);
/* Suggests the nearest of `known_words`. */
_Noreturn void reject_word(Parser *parser, const char *what, const char *word,
                           const char *known_words);
/* These hand a block to the file, or to the parser's scratch. */
char *kept(Parser *parser, char *block);
char *temporary(Parser *parser, char *block);
/* Zeroed memory of the file's, within MOST_BYTES_IN_A_FILE. */
void *hold(Parser *parser, size_t bytes);
/* The next word of `*cursor`, or NULL at its end. */
char *next_word(char **cursor);
uint64_t parse_size(Parser *parser, const char *word, const char *what);
bool parse_flag(Parser *parser, const char *word);

/* header.c */
/* Whether the line at `line` opens the section `name`. */
bool opens_section(const char *line, const char *name);
/* Cuts up the text in place. `line_count` lines come before it. */
void parse_header(Parser *parser, char *cursor, unsigned line_count);

/* keys.c */
void set_key(Parser *parser, const char *key, char *value);
void set_own_key(Parser *parser, const char *key, char *value);
void set_program(Parser *parser, const char *program);
/* Moves the lists that have been gathered into the file. */
void finish_lists(Parser *parser);

/* tests.c */
void add_argument(Parser *parser, char *text, bool is_output);
/* The index that the test has given to `name`, or else the next unused one. */
unsigned index_of_named_buffer(const FileTest *test, const char *name);
/* Checks what only a whole test can show. */
void finish_test(Parser *parser);
void find_null_pointers(KernelFile *file);

/* argument.c */
/* Reads the value of an arg_in or arg_out entry. */
FileArgument parse_argument(Parser *parser, char *text, bool is_output);
/* The data file that such a value names, or NULL. */
const char *data_file_named_in(char *text);

/* contents.c */
typedef enum { FROM_LIST, FROM_REPEATED_LIST, FROM_RANDOM, FROM_FILE } ContentsOrigin;

typedef struct {
    ContentsOrigin origin;
    const char *first_word; /* of the list, as next_word() has cut it up; or the file's name */
    size_t word_count;
} Contents;

/* Fills in the argument's data, whose tolerance is already set, with `length` elements. */
void lay_out(Parser *parser, FileArgument *argument, const Layout *layout, uint64_t length,
             Contents contents);

/* data_file.c */
/* The elements that `data` calls for, from a raw or .npy file. */
const void *read_data_file(Parser *parser, const char *name, const Data *data);
void digest_data_file(Parser *parser, const char *name);
