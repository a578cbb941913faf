/* A device and a run's settings, as the threads that run cases see them. Both are plain C and
 * never change: Jansson's reference counts are not atomic everywhere, so no thread shares a JSON
 * value with another. */
#pragma once

#include "known/matching.h"
#include "model/judge.h"
#include "supervisor/discovery.h"

enum { DEFAULT_TIMEOUT_SECONDS = 20 };

typedef struct {
    double timeout;
    uint64_t seed;
    bool has_seed, is_thorough, is_gentle, isolates, lacks_evidence;
    bool spares_known_findings; /* the switches and the debugger, which take seconds for each */
    const char *results_folder; /* for bulk data, or NULL */
} Settings;

typedef struct {
    Arena arena;
    JudgedDevice device;
    const char *name, *library, *driver_version;
    bool has_siblings;         /* its driver has other devices */
    size_t place_in_driver;    /* two of them may have one name */
    Texts switches;            /* "NAME=VALUE", each of which steers the driver's compiler */
    const char *without_cache; /* likewise, or NULL. A cache may take no notice of a switch */
    const char *opening_line;  /* tells a new worker which device to open */
    char **environment;
    KnownIssues known_issues; /* those that apply to it; the caller sets them */
} Target;

/* `device` is one of the discovery's. */
Target target_of(const Discovery *discovery, const json_t *device);
void free_target(Target *target);
