/* The end of a run on the terminal. It is the short form of the report's first screen. */
#pragma once

#include "record/journal.h"

typedef struct {
    size_t findings, new_findings, errors, not_run;
    bool is_all_skipped;
} Tally;

Tally show_summary(const Journal *journal, const char *folder);
