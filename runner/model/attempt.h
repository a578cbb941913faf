/* What happened in one process that ran a case. These are facts: judge() says what they mean. */
#pragma once

#include "model/status.h"
#include "model/step.h"
#include "model/survey.h"

typedef struct {
    const char *name; /* unique within the case */
    Outcome outcome;
    const char *witness; /* a kernel file that shows it: its text, or once stored its path */
} PartOutcome;

/* A size that the runner may lower, to find where a failure begins. */
typedef struct {
    uint64_t size, items_per_unit;
    const char *unit; /* NULL where the case has none */
} Searchable;

typedef enum {
    LAUNCHES_ENDED,   /* each launch ended by itself, or was refused */
    LAUNCH_ABORTED,   /* one was aborted at once, as after a stray access */
    LAUNCH_CUT_SHORT, /* one was ended for its length: by a watchdog, or by our deadline */
} LaunchEnding;

typedef struct {
    Arena arena;
    Outcome body; /* of all that is in no part; it also sums up the parts that did not fail */
    PartOutcome *parts;
    size_t part_count;
    size_t first_part; /* the number of parts that were left out, to go on past a crash */
    bool ended_early;  /* so there may be parts that it did not reach */
    bool can_go_on;    /* those parts need nothing of the ones before */

    Step *steps;
    size_t step_count;
    Values observed;
    Texts callbacks;    /* what the context's callback was told */
    const char *output; /* the end of what the driver printed; NULL for nothing */
    uint64_t output_dropped, milliseconds;
    size_t earlier_cases; /* in its process; 0 in a fresh one */

    Searchable searchable;
    Trial *trials;
    size_t trial_count;
    bool died_in_trial; /* which is then the last of `trials` */
    LaunchEnding launch_ending;
    bool is_reusable;   /* its worker was fit for another case */
    bool is_superseded; /* a later attempt shows its crash on smaller input */

    /* Of a survey. */
    Span busy; /* the checks in hand at its end. Empty, behind the last, where it came through */
    Lead *leads;
    size_t lead_count;
    Accuracy *accuracies;
    size_t accuracy_count;
} Attempt;

void free_attempt(Attempt *attempt);
/* The first call of that name, or NULL. */
const CallStep *find_call(const Attempt *attempt, const char *name);
/* Where the attempt went no further than that. Or NULL. */
const char *log_of_refused_build(const Attempt *attempt);
/* As in "line 12: error: ...", without the name of the driver's temporary file. Or "". */
Label first_error_in(const char *log);
/* Part `number` of the case, or NULL where the attempt did not run it. */
const PartOutcome *find_part(const Attempt *attempt, size_t number);
/* What the driver was busy with at a death or a silence, or "". The calls of one launch count as
 * one, since its threads may die while the host is in any of them. */
const char *activity_of(const Outcome *outcome);

MapFunction map_part_outcome, map_searchable, map_trial;
