#include "hunt/pattern.h"

#include "model/judge.h"

/* The driver's own words tell faults apart better than anything in the kernel. Without them, the
 * other kernel must need all that the known one needs, and nothing that says more. */
bool pattern_covers(const Pattern *known, const Pattern *other)
{
    if (!are_alike(&known->sighting, &other->sighting))
        return false;
    if (*known->sighting.clue.text)
        return true;
    Traits needed = telling_traits(known->traits), present = telling_traits(other->traits);
    if (!needed && !present) {
        needed = known->traits;
        present = other->traits;
    }
    return leading_trait(needed) == leading_trait(present) && !(needed & ~present);
}

Label pattern_name(const Pattern *pattern)
{
    const Sighting *sighting = &pattern->sighting;
    Label cause = *sighting->clue.text ? sighting->clue : list_traits(pattern->traits, false);
    return label("%s-%.80s", harm_names[harm_of_symptom(sighting->symptom)], cause.text);
}
