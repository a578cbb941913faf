/* Decides whether a known issue covers a result. */
#pragma once

#include "known/entries.h"
#include "model/result.h"

/* The verdict on one part, or on a case without parts. */
typedef struct {
    const char *part; /* NULL for a whole case */
    Verdict *verdict;
} Failure;

/* These two append {field, wanted, found, matches} to `trace`, unless that is NULL. */
bool issue_applies_to(const KnownIssue *issue, const json_t *host, const json_t *device,
                      json_t *trace);
bool issue_describes(const KnownIssue *issue, Failure failure, json_t *trace);
bool issue_lists_case(const KnownIssue *issue, const char *case_id);
/* A view of `all`. The arena owns its list. */
KnownIssues issues_that_apply(const KnownIssues *all, const json_t *host, const json_t *device,
                              Arena *arena);

/* The failing parts, or else the result itself. The result owns the list. */
Failure *failures_of(Result *result, size_t *count);
/* Marks each failure that one of the issues describes, and the result where all of them are known.
 * Lists the issues that did not show in a case that passed. Never changes a status. */
void mark_known_issues(const KnownIssues *applying, Result *result);
