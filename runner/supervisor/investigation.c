#include "supervisor/investigation.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

/* Each costs a process and a build. This is more than the longest table of errors has rows. */
enum { MOST_CONTINUATIONS = 96 };

static const History alone = {0};

const Attempt *add_attempt(Investigation *investigation, Attempt attempt)
{
    Inquiry *inquiry = &investigation->inquiry;
    inquiry->attempts = grow(inquiry->attempts, inquiry->attempt_count, sizeof attempt);
    inquiry->attempts[inquiry->attempt_count] = attempt;
    return &inquiry->attempts[inquiry->attempt_count++];
}

Result judge_so_far(const Investigation *investigation)
{
    return judge(investigation->listing, &investigation->bench->target->device,
                 &investigation->inquiry);
}

void free_investigation(Investigation *investigation)
{
    for (size_t i = 0; i < investigation->inquiry.attempt_count; i++)
        free_attempt(&investigation->inquiry.attempts[i]);
    free(investigation->inquiry.attempts);
    for (size_t i = 0; i < investigation->inquiry.switched_count; i++)
        free_attempt(&investigation->inquiry.switched[i].attempt);
    free_attempt(&investigation->unoptimized);
    free_attempt(&investigation->simulated);
    arena_free(&investigation->arena);
}

static Status status_of(const Investigation *investigation, size_t attempt)
{
    return status_of_attempt(investigation->bench, &investigation->inquiry.attempts[attempt]);
}

bool needs_repeat(const Investigation *investigation)
{
    Status status = status_of(investigation, 0);
    if (status == STATUS_NOTE) /* the driver was short of something, or upset */
        return !investigation->inquiry.attempts[0].is_reusable;
    return is_finding(status);
}

/* Runs the cases of `before` and then the case itself in a new worker. False where the worker did
 * not last until the case, or the case did not fail as it did at first. */
static bool recurs_after(Investigation *investigation, const History *before)
{
    Bench *bench = investigation->bench;
    retire_worker(bench);
    for (size_t i = 0; i < before->count && bench->history.count == i && may_attempt_again(bench);
         i++) {
        Attempt earlier = attempt_case(bench, before->cases[i], (Request){.is_probe = true});
        free_attempt(&earlier);
    }
    if (bench->history.count != before->count || !may_attempt_again(bench))
        return false;
    const Attempt *attempt =
        add_attempt(investigation, attempt_case(bench, investigation->listing, (Request){0}));
    unsigned version = bench->target->device.version;
    return worst_outcome(attempt, version)->symptom ==
           worst_outcome(&investigation->inquiry.attempts[0], version)->symptom;
}

static History slice(const History *history, size_t start, size_t count)
{
    History part = {.count = count};
    memcpy(part.cases, history->cases + start, count * sizeof part.cases[0]);
    return part;
}

/* Halves the sequence for as long as one half is enough. */
static History shorten(Investigation *investigation, History sequence)
{
    while (sequence.count > 1) {
        size_t half = sequence.count / 2;
        History later = slice(&sequence, half, sequence.count - half);
        History earlier = slice(&sequence, 0, half);
        if (recurs_after(investigation, &later))
            sequence = later;
        else if (recurs_after(investigation, &earlier))
            sequence = earlier;
        else
            break;
    }
    return sequence;
}

/* A random failure can look like a dependence once, so the pair of outcomes must hold twice more.
 */
static void find_dependence(Investigation *investigation, const History *before)
{
    if (!recurs_after(investigation, before))
        return;
    History sequence = shorten(investigation, *before);
    for (int round = 0; round < 2; round++)
        if (recurs_after(investigation, &alone) || !recurs_after(investigation, &sequence))
            return;
    for (size_t i = 0; i < sequence.count; i++)
        add_text(&investigation->arena, &investigation->inquiry.depends_on,
                 sequence.cases[i]->about.id);
}

void repeat_case(Investigation *investigation, const History *before)
{
    Status first = status_of(investigation, 0);
    recurs_after(investigation, &alone);
    bool passes_alone =
        investigation->inquiry.attempt_count > 1 && !is_finding(status_of(investigation, 1));
    if (passes_alone && before->count && (first == STATUS_FAIL || first == STATUS_CRASH))
        find_dependence(investigation, before);
}

static size_t parts_reached(const Attempt *attempt)
{
    return attempt->first_part + attempt->part_count;
}

/* NULL where an attempt came to the case's end. */
static const Attempt *furthest_unfinished(const Inquiry *inquiry)
{
    const Attempt *furthest = inquiry->attempts;
    for (const Attempt *each = furthest; each < inquiry->attempts + inquiry->attempt_count;
         each++) {
        if (!each->ended_early)
            return NULL;
        if (parts_reached(each) >= parts_reached(furthest))
            furthest = each;
    }
    return furthest;
}

void run_remaining_parts(Investigation *investigation, Request request)
{
    Bench *bench = investigation->bench;
    uint64_t start = uv_hrtime();
    /* A survey has had its own limit, and each of its suspects may cost a worker. */
    size_t suspects = request.survey.lead_count;
    for (size_t round = 0;
         round < suspects ? may_attempt_again(bench)
                          : round < MOST_CONTINUATIONS && may_search_on(bench, start);
         round++) {
        const Attempt *last = furthest_unfinished(&investigation->inquiry);
        if (!last || !last->can_go_on || !last->part_count ||
            worst_outcome(last, bench->target->device.version)->is_setup_problem)
            return;
        request.first_part = parts_reached(last);
        add_attempt(investigation, attempt_apart(bench, investigation->listing, request));
    }
}
