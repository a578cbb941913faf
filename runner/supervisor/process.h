/* One worker process, driven synchronously by one thread. */
#pragma once

#include <jansson.h>

#include "base/text.h"
#include "model/attempt.h"

/* Of what a worker prints during a case, only the end is kept. */
enum { KEPT_OUTPUT_BYTES = 16384 };

typedef struct Worker Worker;

/* Makes Ctrl-C and its relatives ask for a stop. */
void catch_stop_signals(void);
/* After this, every wait for a worker ends at once. */
void request_stop(void);
bool stop_is_requested(void);
/* For a signal that was meant for a child. */
void forget_stop(void);

Worker *worker_start(char **environment);
/* Sends one line, which has its line end. */
void worker_send_line(Worker *worker, const char *line);
/* Takes over the request, and starts the deadline. */
void worker_send(Worker *worker, json_t *request, double seconds);
/* From now on the worker has that share of its request's deadline. */
void worker_renew_deadline(Worker *worker, double share);
/* NULL once the worker has died, run out of time or been stopped. */
json_t *worker_next_event(Worker *worker);

typedef struct {
    Symptom symptom; /* death or silence; vanished after a stop; or else our own mistake */
    Label signal;    /* "" for a plain exit */
    int64_t exit_code;
    Label phrase; /* "crashed with SIGSEGV" */
} Ending;

Ending worker_ending(const Worker *worker);
/* What the worker printed since the last call, or NULL. `dropped` counts the bytes before it. */
char *worker_take_output(Worker *worker, uint64_t *dropped);
/* Ends the worker and all that it started. Takes NULL too. */
void worker_stop(Worker *worker);
