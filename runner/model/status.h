#pragma once

#include <stdbool.h>

#include "model/rules.h"

/* From mildest to worst: of two verdicts on one case, the later in this list stands. */
typedef enum {
    STATUS_NONE,
    STATUS_SKIP,
    STATUS_PASS,
    STATUS_NOTE,
    STATUS_ERROR,
    STATUS_FAIL,
    STATUS_INTERRUPTED,
    STATUS_TIMEOUT,
    STATUS_CRASH,
    STATUS_COUNT
} Status;

extern const char *const status_names[STATUS_COUNT];

const char *status_name(Status status);
/* STATUS_NONE for any other text. */
Status status_from_name(const char *name);
bool is_finding(Status status);

/* How a part ended that was only tried: see try_part(). */
typedef struct {
    Status status;
    Rule rule;
    int code;
} Trial;
