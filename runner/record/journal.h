/* The run's record on disk: one JSON object a line, each synced before the run goes on. Results
 * live only here, so the supervisor's memory does not grow with them. See docs/formats.md. */
#pragma once

#include "model/listing.h"
#include "model/result.h"

#define JOURNAL_NAME "journal.jsonl"
#define RESULTS_NAME "results.json"

typedef struct Journal Journal;

/* Each ends the program with a message where it cannot do its work. */
Journal *journal_create(const char *folder, const json_t *header, const Listing *cases,
                        size_t case_count);
Journal *journal_open(const char *path, bool to_continue);
void journal_close(Journal *journal);

/* These are safe from any thread, and return false once a write has failed. */
bool journal_start(Journal *journal, const char *case_id, const char *device_id);
/* A later result for the same case and device replaces an earlier one. */
bool journal_result(Journal *journal, const Result *result);
/* The run was asked to stop during this case, so a resumed run does it again. */
bool journal_stop(Journal *journal, const char *case_id, const char *device_id);
/* A hunt adds its cases as it finds them, and takes one back when it has a better one. */
bool journal_case(Journal *journal, const Listing *listing);
bool journal_withdraw(Journal *journal, const char *case_id);
/* Takes over what a hunt has done so far, which becomes the header's `hunt`. */
bool journal_hunt(Journal *journal, json_t *progress);
bool journal_finish(Journal *journal);
/* libuv's code for the write that failed, or 0. */
int journal_error(const Journal *journal);

const json_t *journal_header(const Journal *journal);
bool journal_is_finished(const Journal *journal);
size_t journal_case_count(const Journal *journal);
json_t *journal_read_case(const Journal *journal, size_t index);

/* Devices and cases are numbered as in the header and the selection. */

/* Whether the case needs no further run. One that took the machine down is never run again. */
bool journal_is_settled(Journal *journal, size_t device, size_t index);
/* NULL for a case that was not reached; `interrupted` for one that began and has no result. */
json_t *journal_read_result_json(const Journal *journal, size_t device, size_t index);
/* The same as result_of_json() gives it; without a status in place of NULL. */
Result journal_read_result(const Journal *journal, size_t device, size_t index);
