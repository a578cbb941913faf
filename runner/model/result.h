/* What a run says of one case on one device. Only judge() makes one. */
#pragma once

#include "model/attempt.h"

/* What the user's program would suffer, from worst to mildest. */
typedef enum {
    HARM_NONE,
    HARM_WRONG_DATA,
    HARM_CRASH,
    HARM_HANG,
    HARM_VALID_REFUSED,
    HARM_WRONG_ANSWER,
    HARM_INVALID_ACCEPTED,
    HARM_COUNT
} Harm;

/* Who is at fault, as far as we can tell. Only the first accuses the driver. */
typedef enum {
    KIND_NONE,
    KIND_VIOLATION,
    KIND_SETUP,          /* the installation or the machine */
    KIND_ROBUSTNESS,     /* no rule is claimed to forbid it */
    KIND_TIMEOUT,        /* nothing bounds run time */
    KIND_ORDER,          /* it fails only after other cases */
    KIND_UNCONFIRMED,    /* a rule forbids it, but it was not seen well enough */
    KIND_UNCHECKED,      /* a rule forbids it, but the user's kernel is not known to be valid */
    KIND_INVALID_KERNEL, /* Oclgrind found a fault in the kernel */
    KIND_EXPECTATION,    /* only the file's own expectation is unmet */
    KIND_INTERRUPTED,
    KIND_ERROR, /* clcanary or the case */
    KIND_COUNT
} Kind;

extern const char *const harm_names[HARM_COUNT];
extern const char *const kind_names[KIND_COUNT];

/* On a whole case, or on one of its parts. */
typedef struct {
    Status status;
    Kind kind;
    Harm harm;
    bool violates_spec, is_flaky;
    Outcome outcome;         /* the one that decided */
    size_t attempt;          /* in which it was seen */
    const char *output;      /* of that attempt, or NULL */
    const char *log;         /* of the build that decided, or NULL */
    const char *known_issue; /* set by known/matching.c */
} Verdict;

/* The worst that one attempt met. */
typedef struct {
    Status status;
    Outcome outcome;
    const Attempt *attempt;
} AttemptSummary;

typedef struct {
    const char *unit, *text; /* NULL where none was found */
    uint64_t right, wrong;
} Boundary;

typedef enum {
    OCLGRIND_NOT_ASKED,
    OCLGRIND_UNJUDGED,
    OCLGRIND_CLEAN,   /* no complaint, and the expected result */
    OCLGRIND_DIFFERS, /* no complaint, but other data */
    OCLGRIND_OBJECTS, /* a race, a stray access or an uninitialised value */
} OclgrindView;

typedef struct {
    const char *name;
    Verdict verdict;
    /* What the result's evidence says of this part, where it fails. */
    Status unoptimized;
    Texts cured_by;
    OclgrindView view;
    const char *witness; /* a kernel file that shows it, from the results' folder; or NULL */
} PartResult;

/* What a vendor asks next. */
typedef struct {
    AttemptSummary unoptimized; /* with -cl-opt-disable; STATUS_NONE where not tried */
    Texts switches, cured_by; /* the driver's own that were tried, and those with which it passes */
    const char *backtrace;
    OclgrindView view;
    AttemptSummary oclgrind;
    const char *oclgrind_version;
    const char *complaint; /* where it objects */
} Evidence;

/* It points into the attempts that it was judged from, and lasts no longer than they do. */
typedef struct {
    Arena arena;
    const char *case_id, *device_id;
    Verdict verdict;
    PartResult *parts;
    size_t part_count;
    bool ended_early; /* there may be parts that no attempt reached */
    bool has_reset_gpu;
    const char *held_back; /* why it was not even begun: "gentle", "gpu-reset", or NULL */
    AttemptSummary *attempts;
    size_t attempt_count;
    Texts depends_on; /* the cases that must run first for this one to fail */
    Boundary boundary;
    Accuracy *accuracies;
    size_t accuracy_count;
    Evidence evidence;
    Texts fixed_issues; /* set by known/matching.c */
    const char *command;
} Result;

json_t *result_json(const Result *result);
/* Reads the verdicts, and leaves out attempts, steps and evidence. */
Result result_of_json(const json_t *json);
void free_result(Result *result);
