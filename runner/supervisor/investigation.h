/* The further attempts that turn a first failure into a result that can be trusted. They gather
 * facts in an Inquiry, and judge() says what those mean. */
#pragma once

#include "supervisor/bench.h"

typedef struct {
    Bench *bench;
    const Listing *listing;
    Inquiry inquiry;
    Attempt unoptimized, simulated; /* what the inquiry's evidence points to */
    Arena arena;
} Investigation;

/* Takes over the attempt. The pointer lasts until the next is added. */
const Attempt *add_attempt(Investigation *investigation, Attempt attempt);
/* The result lasts until the next attempt is added. */
Result judge_so_far(const Investigation *investigation);
void free_investigation(Investigation *investigation);

/* Whether the first attempt must be repeated alone before it is believed. */
bool needs_repeat(const Investigation *investigation);
/* Repeats the case, and looks for the earlier cases that a failure depends on. `before` is what
 * the first attempt's worker had run. */
void repeat_case(Investigation *investigation, const History *before);
/* Runs the parts that a crash, a hang or an abort kept the case from reaching, in new workers.
 * `request` is that of the first attempt. */
void run_remaining_parts(Investigation *investigation, Request request);
