/* What a person sees of a run while it goes. */
#pragma once

#include "record/journal.h"

typedef struct {
    size_t done, total, findings; /* with a total of 0, every finding is shown */
} Console;

/* For a Plan, with a Console as the listener. */
void console_on_start(void *listener, const Listing *listing, const char *device_id);
void console_on_result(void *listener, const Result *result);

/* In a run this small each result is shown, and no summary is needed. */
enum { FEW_RESULTS = 10 };

/* Says why a finding of this kind is no violation. NULL where there is nothing to add. */
const char *caveat_of(Kind kind);

/* Prints the commands that repeat a finding and make its ticket. */
void show_next_steps(const Result *finding, const char *folder);

/* Our own name, as the user typed it. */
void set_program_name(const char *name);
/* Prints "<caption> clcanary <words>", quoted for a shell. Takes over `words`, an array. */
void say_command(const char *caption, json_t *words);
