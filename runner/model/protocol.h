/* What the supervisor asks of a worker, and the events that have no type of their own elsewhere.
 * docs/architecture.md lists all events. */
#pragma once

#include "model/attempt.h"

typedef struct {
    unsigned index;
    uint64_t bytes;
} LocalArgument;

/* A user's kernel that is built for its limits, and never launched. */
typedef struct {
    const char *source, *kernel, *options;
    LocalArgument *local_arguments;
    size_t local_argument_count;
    bool asks_for_parameters; /* in place of the limits */
} Inspection;

typedef struct {
    const char *case_id;
    const char *path;      /* of a user's kernel file; NULL for the catalogue */
    Inspection inspection; /* in place of a case, where it has a source */

    double timeout;
    uint64_t seed;
    bool is_thorough;
    bool spares_the_gpu;        /* skip any launch that a watchdog may end */
    const char *results_folder; /* for bulk data, or NULL */
    const char *outputs_folder; /* where a kernel file's outputs go unjudged, or NULL */
    const char *working_folder; /* for what a driver leaves lying about, or NULL */

    const char *debugger,
        *fatal_signal; /* that attaches first, and prints where this signal comes */
    bool is_gentle;

    bool is_probe; /* only its outcome is kept, so it stores no bulk data */
    /* A kernel file that is one candidate of many. It ends with its first failing test, and wrong
     * data does not cost the worker. What is found so must be confirmed in the usual way. */
    bool is_a_search;
    const char *extra_options; /* for every build */
    uint64_t size;             /* in place of the case's searchable size, unless 0 */
    size_t first_part;         /* earlier parts are left out */
    Trial *trials;             /* answers for the first calls of try_part() */
    size_t trial_count;
    bool skips_new_trials;

    /* A case that is SURVEYED gets what its survey found, or else is asked for a survey. */
    bool has_survey;
    Survey survey;
    Span to_survey;    /* an end of 0 is the case's */
    bool hunts_a_hang; /* so the survey has less patience */
} Request;

/* The event "begin". */
typedef struct {
    const char *name;
    bool is_last;      /* where the case knows that */
    bool stands_alone; /* the parts after it need nothing that it leaves */
} PartStart;

/* The event "verdict", which ends an attempt. */
typedef struct {
    Outcome body;
    bool is_reusable;
    bool is_halted; /* a command was aborted, so the rest of the case was not run */
} Closing;

MapFunction map_request, map_part_start, map_closing;
/* The event "observe": a Values. */
MapFunction map_observation;
