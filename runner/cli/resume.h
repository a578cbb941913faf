/* Decides whether an unfinished run may go on. Each function ends the program where it may not. */
#pragma once

#include "catalogue/catalogue.h"
#include "record/journal.h"

/* The options of the unfinished run, with today's --jobs and --timeout. */
json_t *settings_to_resume(const Journal *journal, const json_t *given);
/* `header` is what a new run would record now. */
void refuse_if_changed(const Journal *journal, const json_t *header, const Selection *selection);
