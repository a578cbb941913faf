/* Runs the selected cases on the chosen devices, several workers at a time. */
#pragma once

#include "catalogue/catalogue.h"
#include "record/journal.h"
#include "supervisor/target.h"

typedef struct {
    Settings settings;
    const json_t *host, *devices; /* read before any thread starts */
    const KnownIssues *known_issues;
    const Discovery *discovery;
    const Selection *selection;
    Journal *journal;
    size_t jobs;
    /* Called one at a time, after the journal has the event. */
    void (*on_start)(void *listener, const Listing *listing, const char *device_id);
    void (*on_result)(void *listener, const Result *result);
    void *listener;
} Plan;

/* Returns when every case that the journal lacks has a result, or a stop was requested. */
void carry_out(const Plan *plan);
