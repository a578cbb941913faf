/* The one judge. It alone sets a status, `violates_spec`, a harm, a kind and `flaky`, so the table
 * in tests/unit/test_judge.c is the whole policy. It reads nothing but its arguments. */
#pragma once

#include "model/listing.h"
#include "model/result.h"

typedef struct {
    const char *id;
    unsigned version; /* 0 where the device's version string is unreadable */
    bool is_cpu;
} JudgedDevice;

/* An attempt with one of the driver's own switches set. */
typedef struct {
    const char *setting;
    Attempt attempt;
} SwitchedAttempt;

/* All that has been learnt about one case on one device. */
typedef struct {
    Attempt *attempts;
    size_t attempt_count;
    Texts depends_on;   /* it passes alone, and fails after these cases */
    bool is_unfinished; /* the repeats are still to come */
    Boundary boundary;
    Accuracy *accuracies;
    size_t accuracy_count;
    const Attempt *unoptimized; /* with -cl-opt-disable, or NULL */
    SwitchedAttempt *switched;
    size_t switched_count;
    const char *backtrace; /* of a crash, or NULL */

    const char *oclgrind_version; /* NULL where Oclgrind was not asked */
    const Attempt *oclgrind;      /* NULL where it was not run after all, for this reason: */
    const char *oclgrind_excuse;
} Inquiry;

/* The name under which a failure outside the parts is listed beside them. */
extern const char rest_of_the_case[];

Result judge(const Listing *listing, const JudgedDevice *device, const Inquiry *inquiry);
/* For a case that was held back (SYMPTOM_UNFIT), or never came back (SYMPTOM_VANISHED). */
Result judge_without_attempt(const Listing *listing, const JudgedDevice *device, Symptom symptom,
                             const char *message);

/* The pieces that steer a case or an inquiry while it is going on. */

Status status_of_outcome(const Outcome *outcome, unsigned device_version);
Harm harm_of_symptom(Symptom symptom);
Harm worse_harm(Harm a, Harm b);
/* For any status but a failure or a crash. */
Kind kind_of_status(Status status);
/* The worst of its body and its parts; the first of equals. */
const Outcome *worst_outcome(const Attempt *attempt, unsigned device_version);
/* Whether two outcomes agree in symptom and code, and in the signal and place of a death. */
bool same_outcome(const Outcome *a, const Outcome *b);
