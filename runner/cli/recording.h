/* The folder, the header and the report of a command that records results: `run` and `hunt`. */
#pragma once

#include "catalogue/catalogue.h"
#include "record/journal.h"
#include "supervisor/target.h"

typedef struct {
    Arena arena;
    bool is_hunt;
    const char *folder;
    json_t *settings, *devices, *header;
    KnownIssues known_issues;
    Selection selection;
    Discovery discovery;
    Journal *journal;
} Run;

const char *path_in(Run *run, const char *name);
/* What the journal keeps of the command line, in a form that holds in any working folder. */
json_t *settings_from(const json_t *options);
json_t *make_header(const Run *run);
Settings settings_for_cases(const Run *run);
void refuse_used_folder(Run *run);
/* Chooses one where the command line named none. */
void make_output_folder(Run *run);
/* Says what could not be written, the journal included. Returns whether results.json is there. */
bool write_run_results(Run *run);
/* Returns false where the report failed for another reason than a missing Python. */
bool render_report(Run *run);
/* All but the journal. */
void free_run(Run *run);
