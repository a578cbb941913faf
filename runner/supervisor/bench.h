/* A device, and the worker that is open on it. Every attempt at a case is made here. */
#pragma once

#include "model/protocol.h"
#include "supervisor/process.h"
#include "supervisor/target.h"

/* Bounds what a leaking driver can pile up, and the sequence behind an order-dependent failure. */
enum { MOST_CASES_PER_WORKER = 256 };

typedef struct {
    const Listing *cases[MOST_CASES_PER_WORKER];
    size_t count;
} History;

typedef struct {
    const Target *target;
    const Settings *settings;
    Worker *worker;
    History history; /* what that worker has run */

    unsigned earlier_gpu_resets; /* in this run, before the present case */
    /* Of the present case. */
    bool has_upset_gpu, has_reset_gpu;
} Bench;

/* Runs a case in the bench's worker, or in a new one where there is none. `request` holds what
 * differs from an ordinary attempt. */
Attempt attempt_case(Bench *bench, const Listing *listing, Request request);
/* The same in a worker that does nothing else. */
Attempt attempt_apart(Bench *bench, const Listing *listing, Request request);
void retire_worker(Bench *bench);

/* Ask before any attempt but a case's first. A launch that a GPU did not finish is never made
 * again: Windows stops the machine after the sixth reset in a minute. */
bool may_attempt_again(const Bench *bench);
/* The same for a search that began at `start`, a time from uv_hrtime(). */
bool may_search_on(const Bench *bench, uint64_t start);

Status status_of_attempt(const Bench *bench, const Attempt *attempt);
