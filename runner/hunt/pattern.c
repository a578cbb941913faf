#include "hunt/pattern.h"

#include "model/judge.h"

/* The driver's own words tell faults apart better than anything in the kernel. Without them, the
 * other kernel must need all that the known one needs. One construct alone is in
 * the kernels of many faults, so the other must then need nothing that says more. */
bool pattern_covers(const Pattern *known, const Pattern *other)
{
    if (!are_alike(&known->sighting, &other->sighting))
        return false;
    if (*known->sighting.clue.text)
        return true;
    if (known->is_rough)
        return false;
    Traits needed = telling_traits(known->traits), present = telling_traits(other->traits);
    if (needed && (is_a_combination(needed) || other->is_rough))
        return !(needed & ~present);
    if (!needed && !present) {
        needed = known->traits;
        present = other->traits;
    }
    return leading_trait(needed) == leading_trait(present) && !(needed & ~present);
}

Label pattern_name(const Pattern *pattern)
{
    const Sighting *sighting = &pattern->sighting;
    Traits telling = telling_traits(pattern->traits);
    Label cause = *sighting->clue.text ? sighting->clue
                                       : list_traits(telling ? telling : pattern->traits, false);
    return label("%s-%.80s", harm_names[harm_of_symptom(sighting->symptom)], cause.text);
}
