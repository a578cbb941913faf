/* What happens to a kernel that has failed: it is confirmed, kept, reduced, and told apart from the
 * findings so far. */
#pragma once

#include "hunt/findings.h"

typedef struct {
    Tree *tree;
    uint64_t number;
    Sighting sighting;
    uint64_t start; /* of the hunt, from uv_hrtime() */
    double seconds; /* that the hunt may take, or 0 */
} Suspect;

/* `patient` has the whole deadline. Returns false where the kernel passed alone. */
bool follow_up(Findings *findings, Tester *tester, const Settings *patient, Suspect suspect);
