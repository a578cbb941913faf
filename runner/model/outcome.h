/* How a case, or one of its parts, ended. */
#pragma once

#include "base/mapper.h"
#include "model/case.h"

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

MapFunction map_stance, map_outcome;
