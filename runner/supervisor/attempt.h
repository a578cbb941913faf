/* One attempt at one case: a worker's events, folded into a result. */
#pragma once

#include "catalogue/catalogue.h"
#include "supervisor/process.h"

/* Bounds what a leaking driver can pile up, and the sequence behind an order-dependent failure. */
enum { MOST_CASES_PER_WORKER = 256 };

typedef struct {
    const Listing *cases[MOST_CASES_PER_WORKER];
    size_t count;
} History;

/* A device, and the worker that is open on it. */
typedef struct {
    const json_t *device;
    char **environment;
    const json_t *settings; /* timeout, thorough, seed, isolate */
    Worker *worker;
    size_t attempts; /* made in that worker */
    History history; /* those of them that can be replayed */
} Bench;

/* Runs a case in the bench's worker, or in a new one where there is none. `extras` are further
 * fields for the request, or NULL; they are taken over. */
json_t *attempt_case(Bench *bench, const Listing *listing, json_t *extras);
void retire_worker(Bench *bench);
/* As attempt_case(), in a worker that does nothing else. */
json_t *attempt_apart(const json_t *device, char **environment, const json_t *settings,
                      const Listing *listing, json_t *extras);

/* Whether two attempts ended alike: in status, and in code where there is one. */
bool same_outcome(const json_t *a, const json_t *b);
