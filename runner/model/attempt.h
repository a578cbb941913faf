/* What happened in one process that ran a case. These are facts: judge() says what they mean. */
#pragma once

#include "model/status.h"
#include "model/step.h"

typedef enum {
    SYMPTOM_NONE,
    SYMPTOM_UNFIT,        /* the device cannot host the case */
    SYMPTOM_RIGHT,        /* as expected, a proper refusal included */
    SYMPTOM_OPEN,         /* an outcome that the specification leaves open */
    SYMPTOM_OWN_MISTAKE,  /* of clcanary or of the case */
    SYMPTOM_WRONG_DATA,   /* in memory, or printed by a kernel */
    SYMPTOM_WRONG_ANSWER, /* a number, a time, or one error code in place of another */
    SYMPTOM_REFUSAL,      /* an error where the call should succeed */
    SYMPTOM_ACCEPTANCE,   /* success where the call should fail */
    SYMPTOM_ABORT,        /* a queued command ended with an error */
    SYMPTOM_DEATH,        /* of the process */
    SYMPTOM_SILENCE,      /* until the deadline */
    SYMPTOM_VANISHED,     /* the whole run ended, as when the machine goes down */
} Symptom;

/* The terms on which the case wants to be judged at some moment. */
typedef struct {
    Rule rule;
    Leniency leniency;
    bool is_undefined; /* the driver was given input that no rule covers */
    bool is_in_launch; /* from a launch's enqueue until its end is known */
} Stance;

typedef struct {
    Symptom symptom;
    Stance stance;
    const char *message;
    bool has_step, has_code, has_exit_code;
    size_t step;        /* the one that decided */
    const char *call;   /* that gave `code`, or was in progress at a death or silence */
    int code;           /* 0 where a call succeeded that should not have */
    const char *signal; /* NULL for a plain exit */
    uint64_t exit_code;

    bool is_setup_problem; /* the installation or the machine is at fault, whatever the case */
    bool may_be_chance;    /* a loaded host or a busy device could cause it once */
    bool is_erratic;       /* it did not come again within the attempt */
    bool is_from_outside;  /* a death by another's hand, or outside any OpenCL call */
} Outcome;

typedef struct {
    const char *name; /* unique within the case */
    Outcome outcome;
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
} Attempt;

void free_attempt(Attempt *attempt);
/* The first call of that name, or NULL. */
const CallStep *find_call(const Attempt *attempt, const char *name);
/* Part `number` of the case, or NULL where the attempt did not run it. */
const PartOutcome *find_part(const Attempt *attempt, size_t number);
/* What the driver was busy with at a death or a silence, or "". The calls of one launch count as
 * one, since its threads may die while the host is in any of them. */
const char *activity_of(const Outcome *outcome);

MapFunction map_stance, map_outcome, map_part_outcome, map_searchable, map_trial;
