/* A second worker that builds and never launches, so that it outlives the failures around it.
 *
 * PoCL keeps builds on disk, but a process needs the time of two or three small cases to load its
 * compiler's library. A worker that finds its programs already built never loads it. Every case
 * still makes all its own calls, as it does in any run with a warm cache. */
#pragma once

#include "supervisor/attempt.h"

/* Puts the case's first program, built with a further option, into the driver's cache. It starts
 * the builder, and does nothing for a driver whose workers share no builds. */
void build_ahead(Bench *builder, const Listing *listing, const char *option);

/* The first attempt at a case, with the builder's help while there is one. `before` receives what
 * the worker of that attempt had run. */
json_t *first_attempt(Bench *bench, Bench *builder, const Listing *listing, History *before);
