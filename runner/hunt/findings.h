/* The distinct findings of a hunt. Each is a kernel file and a result in the journal from the
 * moment that it is confirmed. All functions are safe from any thread. */
#pragma once

#include <uv.h>

#include "hunt/pattern.h"
#include "record/journal.h"

typedef struct {
    Label id;   /* "hunt/" and its file's name */
    Label name; /* the same without "hunt/" and the closing digits */
    const char *device_id;
    Pattern pattern;
    bool is_settled; /* it has been reduced as far as it will be */
    uint64_t kernel; /* the number of the generated kernel that it came from */
    uint64_t seen;   /* the kernels that are taken to have met this fault */
    double seconds;  /* from the start of the hunt on its device until it was confirmed */
    size_t lines;
} Finding;

typedef struct {
    const char *folder;
    Journal *journal;
    const KnownIssues *known_issues; /* all of them, for what they say of the catalogue */
    uint64_t seed;
    Finding *items;
    size_t count;
    uv_mutex_t lock;
} Findings;

void open_findings(Findings *findings);
void close_findings(Findings *findings);

/* Keeps the tester's last attempt and its kernels as they are. `number` is that of the one that
 * failed, and `start` is when the hunt began. */
Finding keep_unreduced(Findings *findings, Tester *tester, uint64_t number, Sighting sighting,
                       uint64_t start);
/* Runs the reduced kernel as any case is run, and puts it in the place of `unreduced`. Returns
 * false where it does not fail after all. */
bool keep_reduced(Findings *findings, Tester *tester, Tree *tree, Finding finding,
                  const Finding *unreduced);
/* How often a finding on that device was seen that covers the pattern, or 0. With `counts`
 * it was seen again. */
uint64_t times_seen(Findings *findings, const char *device_id, const Pattern *pattern, bool counts);
/* Whether a reduced finding on that device shows in the same way. */
bool has_seen_the_like(Findings *findings, const char *device_id, const Sighting *sighting);
/* Counts an unreduced finding under another one that covers its new pattern, if there is one. */
bool merge_finding(Findings *findings, const Finding *finding);
size_t count_findings(Findings *findings, const char *device_id, bool only_settled);
json_t *findings_json(Findings *findings);
