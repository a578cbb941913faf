/* The worker's side of the event pipe: one JSON object a line. See docs/architecture.md. */
#pragma once

#include <jansson.h>

void events_start(void);
/* Takes over `fields`, which may be NULL. Safe from a driver's own threads. */
void send_event(const char *kind, json_t *fields);
/* Names a call that is no step of a case, so that a crash in it can be placed. */
void send_doing(const char *call);
