/* Loads known-issue files. Their format is in docs/known-issues.md. */
#pragma once

#include "base/mapper.h"

/* Each list that is empty allows anything, except that a code or a signal must be named. */
typedef struct {
    Texts status, harm, signal, call, rule, part, message, output;
    bool has_code;
    int code;
} KnownSymptom;

typedef struct {
    const char *id;
    Texts cases, may_show_in;
    KnownSymptom symptom;
    const char *file;     /* of a user's entry; NULL for a built-in one */
    const json_t *source; /* the whole entry, for the main thread alone */
} KnownIssue;

typedef struct {
    KnownIssue *items;
    size_t count;
    Arena arena;
    json_t *sources; /* an array that owns each item's `source` */
} KnownIssues;

/* The built-in entries and those of `folders`. Ends the program for a bad entry, with its file,
 * line and field. */
KnownIssues load_known_issues(const json_t *folders);
void free_known_issues(KnownIssues *issues);
