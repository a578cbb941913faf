/* All that happens to one case on one device, from its first attempt to its journalled result. */
#pragma once

#include "catalogue/catalogue.h"
#include "record/journal.h"
#include "supervisor/investigation.h"

typedef struct {
    const Selection *selection;
    Journal *journal;
    Investigation investigation;
    Result result; /* without a status where the run was stopped first */
} Examination;

/* The caller sets `selection` and `journal`. A journal that cannot be written stops the run. */
void examine(Examination *examination, Bench *bench, const Listing *listing);
/* In place of that, for an attempt that has been made and is not to be repeated. Takes it over. */
void publish_attempt(Examination *examination, Bench *bench, const Listing *listing,
                     Attempt attempt);
void free_examination(Examination *examination);
