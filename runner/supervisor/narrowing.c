#include "supervisor/narrowing.h"

#include <uv.h>

/* Faults begin where a count no longer fits 16 or 32 bits, so those places are tried first. */
static uint64_t next_size(uint64_t right, uint64_t wrong, uint64_t items_per_unit, uint64_t stride)
{
    static const int widths[] = {31, 32, 16};
    const uint64_t divisors[] = {items_per_unit, 1};
    for (size_t d = 0; d < COUNT_OF(divisors); d++)
        for (size_t w = 0; w < COUNT_OF(widths); w++) {
            uint64_t last_that_fits = (((uint64_t)1 << widths[w]) - 1) / divisors[d];
            for (uint64_t size = last_that_fits; size <= last_that_fits + 2; size++)
                if (right < size && size < wrong)
                    return size;
        }
    /* Such a fault tends to begin just below the place, so the search backs away from it. */
    return !right ? 1 : wrong - MIN_OF(stride, (wrong - right + 1) / 2);
}

/* Moves the two bounds towards each other, for as long as the outcomes are of the two known kinds.
 */
static void close_in(Investigation *investigation, Status status, uint64_t items_per_unit,
                     Boundary *boundary)
{
    Bench *bench = investigation->bench;
    uint64_t start = uv_hrtime();
    for (uint64_t stride = 1; boundary->right + 1 < boundary->wrong && may_search_on(bench, start);
         stride = MIN_OF(4 * stride, UINT32_MAX)) {
        uint64_t size = next_size(boundary->right, boundary->wrong, items_per_unit, stride);
        Attempt probe =
            attempt_case(bench, investigation->listing, (Request){.is_probe = true, .size = size});
        Status outcome = status_of_attempt(bench, &probe);
        free_attempt(&probe);
        if (outcome == STATUS_PASS)
            boundary->right = size;
        else if (outcome == status || outcome == STATUS_FAIL || outcome == STATUS_CRASH)
            boundary->wrong = size;
        else
            break;
    }
    retire_worker(bench); /* its history would not replay these sizes */
}

void find_boundary(Investigation *investigation)
{
    Result result = judge_so_far(investigation);
    Verdict verdict = result.verdict;
    Searchable searchable = investigation->inquiry.attempts[verdict.attempt].searchable;
    free_result(&result);
    bool is_refusal = verdict.status == STATUS_NOTE && verdict.outcome.code != 0;
    if (!searchable.unit || verdict.is_flaky ||
        !(verdict.status == STATUS_FAIL || verdict.status == STATUS_CRASH || is_refusal))
        return;

    Boundary found = {searchable.unit, .wrong = searchable.size};
    close_in(investigation, verdict.status, MAX_OF(searchable.items_per_unit, 1), &found);
    if (!found.right)
        return;
    char *text =
        format("%s up to %s %s, %s %s %s", is_refusal ? "runs" : "right",
               count_label(found.right).text, found.unit, is_refusal ? "refused" : "wrong",
               found.right + 1 == found.wrong ? "from" : "at", count_label(found.wrong).text);
    found.text = arena_keep(&investigation->arena, text);
    investigation->inquiry.boundary = found;
}

/* Each new worker is told how the trials so far have ended, and dies in a later one or ends. */
static Attempt go_on_past_trials(Investigation *investigation, const Attempt *crashed)
{
    Bench *bench = investigation->bench;
    uint64_t start = uv_hrtime();
    Attempt latest = {0};
    for (const Attempt *last = crashed; last->died_in_trial && may_attempt_again(bench);
         last = &latest) {
        Request request = {.trials = last->trials,
                           .trial_count = last->trial_count,
                           .skips_new_trials = !may_search_on(bench, start)};
        Attempt next = attempt_apart(bench, investigation->listing, request);
        free_attempt(&latest);
        latest = next;
    }
    return latest;
}

void shrink_crash(Investigation *investigation)
{
    Inquiry *inquiry = &investigation->inquiry;
    Attempt *last = &inquiry->attempts[inquiry->attempt_count - 1];
    Result result = judge_so_far(investigation);
    bool is_steady = !result.verdict.is_flaky;
    free_result(&result);
    if (!last->died_in_trial || !is_steady)
        return;

    Attempt shrunk = go_on_past_trials(investigation, last);
    /* A crash that needs the launches before it does not show in the small one alone. */
    if (status_of_attempt(investigation->bench, &shrunk) != STATUS_CRASH) {
        free_attempt(&shrunk);
        return;
    }
    free_attempt(last);
    *last = shrunk;
    for (Attempt *earlier = inquiry->attempts; earlier < last; earlier++)
        earlier->is_superseded = true;
}
