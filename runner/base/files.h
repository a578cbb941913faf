/* Files and paths through libuv, which takes UTF-8 on every system. Errors are libuv's codes. */
#pragma once

#include <jansson.h>

#include "base/text.h"

#define MEBIBYTE ((uint64_t)1 << 20)

bool is_folder(const char *path);
bool is_file(const char *path);
int read_file_size(const char *path, uint64_t *size);
/* A number that changes when the file is replaced or rewritten. */
Label file_stamp(const char *path);
/* NULL where there is no such file. */
char *real_path(const char *path);
char *parent_folder(const char *path);
const char *base_name(const char *path);
bool is_absolute_path(const char *path);
/* The path that `name` stands for where the file `neighbour` mentions it. */
char *path_beside(const char *neighbour, const char *name);
/* In any case, as file names have it on Windows and macOS. */
bool has_file_ending(const char *path, const char *ending);
/* An environment variable, or NULL where it is unset or empty. For paths, which getenv() does not
 * give as UTF-8 on Windows. */
char *path_variable(const char *name);
/* The first file called `name` on the PATH, or NULL. */
char *find_program(const char *name);
char *own_executable(void);
/* The sorted names in a folder, as an array. Empty where it cannot be read. */
json_t *list_folder(const char *path);
/* Adds those names to an array, or says why it cannot. */
int read_folder(const char *path, json_t *names);
int make_folders(const char *path);
/* A new folder under the system's temporary one. Ends the program where there is none. */
char *make_temporary_folder(void);
/* UINT64_MAX where the file system does not say. */
uint64_t free_space(const char *folder);
void remove_tree(const char *path);

/* Reads text, without its byte-order mark and with every line end as LF. UTF-16 that has the mark
 * becomes UTF-8; all other bytes stay. On failure returns NULL and sets `problem` to the cause. */
char *read_text(const char *path, uint64_t size_limit, Label *problem);
char *read_text_or_die(const char *path, uint64_t size_limit);
int write_text(const char *path, const char *text);
/* Writes all of it, or else leaves what was at `path`. */
int replace_file(const char *path, const void *bytes, size_t length);

int open_file(const char *path, int flags);
int write_all(int file, const char *bytes, size_t length);
/* Fills `bytes` from a place in the file. */
int read_at(int file, char *bytes, size_t length, uint64_t offset);
int sync_file(int file);
int truncate_file(const char *path, uint64_t size);
void close_file(int file);
int rename_file(const char *from, const char *to);

/* Reads an open file or pipe line by line; start with {.file = ...}. */
typedef struct {
    int file;
    Text buffer;
    size_t start;
    uint64_t consumed; /* the bytes of all lines returned so far */
} LineReader;

/* The next whole line without its end, valid until the next call. NULL when none is left. */
char *read_line(LineReader *reader);
