#include "hunt/follow_up.h"

#include <stdlib.h>

#include "hunt/checker.h"
#include "hunt/reducer.h"

/* A reduction ends with its best so far after the first, or the second after the hunt's end. */
static const double longest_reduction_seconds = 90, seconds_of_grace = 15;

enum { CHECKED_EVERY = 12 };

typedef struct {
    Findings *findings;
    Tester *tester;
    Sighting wanted;
    Manner manner;
    uint64_t deadline; /* as uv_hrtime() counts */
    const Settings *patient, *impatient;
} Reduction;

static const char *device_of(const Tester *tester)
{
    return tester->bench->target->device.id;
}

static void try_within(Tester *tester, const Settings *settings, Tree *const *trees, size_t count,
                       Manner manner, Sighting *sightings)
{
    const Settings *usual = tester->bench->settings;
    tester->bench->settings = settings;
    try_kernels(tester, trees, count, manner, sightings);
    tester->bench->settings = usual;
}

static size_t first_failing(void *context, Tree *const *candidates, size_t count)
{
    Reduction *reduction = context;
    Sighting sightings[MOST_CANDIDATES];
    bool is_alone = reduction->wanted.is_in_build || reduction->manner == TRY_APART;
    for (size_t done = 0, at_once = is_alone ? 1 : MOST_CANDIDATES; done < count;) {
        size_t tried = MIN_OF(at_once, count - done), reached = 0;
        try_within(reduction->tester, reduction->impatient, candidates + done, tried,
                   reduction->manner, sightings);
        for (; reached < tried && sightings[reached].symptom; reached++)
            if (are_alike(&sightings[reached], &reduction->wanted))
                return done + reached;
        if (!may_try_on(reduction->tester))
            break;
        /* Another fault may have ended the program. One in its build does not say whose it is. */
        done += reached ? reached : tried == 1;
        at_once = reached ? at_once : 1;
    }
    return count;
}

static bool should_go_on(void *context)
{
    Reduction *reduction = context;
    return may_try_on(reduction->tester) && uv_hrtime() < reduction->deadline;
}

static uint64_t times_met(const Reduction *reduction, Traits traits, bool counts)
{
    Pattern pattern = {reduction->wanted, traits};
    return times_seen(reduction->findings, device_of(reduction->tester), &pattern, counts);
}

/* A common fault must not use up the time, or hide a rare one in the same kernel. So its constructs
 * are taken out of `*tree` one by one, the most telling first, for as long as it fails. Returns
 * those that it needs, as soon as they are those of an earlier finding. */
static Traits sift(Reduction *reduction, Tree **tree)
{
    Traits needed = 0, left = telling_traits(traits_of(*tree));
    while (left && !(needed && times_met(reduction, needed, false)) && should_go_on(reduction)) {
        Traits trait = leading_trait(left);
        Tree *smaller = without_trait(*tree, trait);
        bool still_fails = smaller && first_failing(reduction, &smaller, 1) == 0;
        free_tree(still_fails ? *tree : smaller);
        if (still_fails)
            *tree = smaller;
        else
            needed |= trait;
        left &= telling_traits(traits_of(*tree)) & ~trait;
    }
    return needed;
}

/* Taking statements out may hide a fault by chance, so now and then a whole reduction decides. */
static bool is_met_again(Reduction *reduction, Tree **tree)
{
    if (*reduction->wanted.clue.text)
        return times_met(reduction, 0, true);
    if (!has_seen_the_like(reduction->findings, device_of(reduction->tester), &reduction->wanted))
        return false;
    Traits needed = sift(reduction, tree);
    return needed && times_met(reduction, needed, false) % CHECKED_EVERY != 0 &&
           times_met(reduction, needed, true);
}

static uint64_t deadline_for(Suspect suspect)
{
    uint64_t own = uv_hrtime() + (uint64_t)(longest_reduction_seconds * 1e9);
    uint64_t of_hunt = suspect.start + (uint64_t)((suspect.seconds + seconds_of_grace) * 1e9);
    return suspect.seconds ? MIN_OF(own, of_hunt) : own;
}

/* Returns false where the reduced kernel does not fail as a case of its own. */
static bool reduce_and_keep(Reduction *reduction, Suspect suspect, Finding unreduced)
{
    Tester *tester = reduction->tester;
    Oracle oracle = {first_failing, should_go_on, reduction};
    bool is_finished;
    Tree *tree = reduce_tree(suspect.tree, &oracle, &is_finished);
    Finding finding = unreduced;
    finding.pattern = (Pattern){reduction->wanted, traits_of(tree), !is_finished};
    bool is_kept = merge_finding(reduction->findings, &finding);
    if (!is_kept && may_try_on(tester)) {
        const Settings *usual = tester->bench->settings;
        tester->bench->settings = reduction->patient;
        is_kept = keep_reduced(reduction->findings, tester, tree, finding, &unreduced);
        tester->bench->settings = usual;
    }
    free_tree(tree);
    return is_kept;
}

static bool confirm_and_reduce(Reduction *reduction, Suspect suspect)
{
    Tester *tester = reduction->tester;
    if (!may_try_on(tester))
        return false;
    try_within(tester, reduction->patient, &suspect.tree, 1, TRY_APART, &reduction->wanted);
    if (!reduction->wanted.is_finding && !tester->bench->has_upset_gpu)
        return false;
    Finding finding = keep_unreduced(reduction->findings, tester, suspect.number, reduction->wanted,
                                     suspect.start);

    /* A kernel that goes wrong can spoil its process for the next. So where the quick way has ended
     * with one that is right, each candidate gets a process of its own. */
    if (!reduce_and_keep(reduction, suspect, finding) && should_go_on(reduction)) {
        reduction->manner = TRY_APART;
        reduce_and_keep(reduction, suspect, finding);
    }
    return true;
}

bool follow_up(Findings *findings, Tester *tester, const Settings *patient, Suspect suspect)
{
    /* Many of a broken compiler's candidates hang. One that is only slow, and is taken for a hang,
     * passes the last try, which has the whole deadline. */
    Settings impatient = *tester->bench->settings;
    if (tester->bench->target->device.is_cpu)
        impatient.timeout = MIN_OF(impatient.timeout, MAX_OF(1.5 * tester->first_seconds, 1));
    Reduction reduction = {
        findings, tester,    suspect.sighting, TRY_UNTIL_WRONG, deadline_for(suspect),
        patient,  &impatient};
    suspect.tree = checked_copy(suspect.tree);
    bool does_fail =
        is_met_again(&reduction, &suspect.tree) || confirm_and_reduce(&reduction, suspect);
    free_tree(suspect.tree);
    return does_fail;
}
