/* What tells one fault from another: how it shows, and what a reduced kernel could not do without.
 */
#pragma once

#include "hunt/tester.h"
#include "hunt/traits.h"

typedef struct {
    Sighting sighting;
    Traits traits;
    bool is_rough; /* the kernel has more than it needs */
} Pattern;

/* Whether a kernel of the pattern `other` may be taken for another case of `known`. */
bool pattern_covers(const Pattern *known, const Pattern *other);
/* "wrong-data-return-barrier-in-loop" */
Label pattern_name(const Pattern *pattern);
