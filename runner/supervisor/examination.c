#include "supervisor/examination.h"

#include <stdlib.h>

#include "base/json.h"
#include "known/matching.h"
#include "supervisor/evidence.h"
#include "supervisor/investigation.h"
#include "supervisor/narrowing.h"

static void add_case_word(Text *command, const Listing *listing)
{
    text_add_shell_word(command, listing->path ? listing->path : listing->id);
}

char *repeat_command(const Plan *plan, const json_t *device, const Listing *listing,
                     const json_t *before)
{
    Text command = {0};
    text_add(&command, "clcanary run");
    for (size_t i = 0; before && i < plan->selection->count; i++)
        if (array_has_text(before, plan->selection->listings[i].id))
            add_case_word(&command, &plan->selection->listings[i]);
    add_case_word(&command, listing);

    size_t siblings = 0;
    FOR_EACH (other, plan->discovery->devices)
        siblings += json_equal(get(other, "library"), get(device, "library"));
    if (*get_text(device, "library")) {
        text_add(&command, " --driver");
        text_add_shell_word(&command, get_text(device, "library"));
    }
    if (siblings > 1) {
        text_add(&command, " --device");
        text_add_shell_word(&command, get_text(device, "name"));
    }
    if (before)
        text_add(&command, " --jobs 1");
    if (get_flag(plan->settings, "thorough"))
        text_add(&command, " --thorough");
    if (get(plan->settings, "seed"))
        text_add(&command, " --seed %" PRIu64, get_count(plan->settings, "seed"));
    return text_finish(&command);
}

/* Returns the result as the journal now holds it. */
static json_t *publish(const Plan *plan, const Bench *bench, const Listing *listing, json_t *result)
{
    json_t *published = json_copy(result);
    json_object_del(published, "is_reusable");
    json_object_del(published, "searchable");
    json_object_del(published, "trials");
    json_object_del(published, "violates_only_if_repeated");
    json_object_del(published, "earlier_cases");
    char *command = repeat_command(plan, bench->device, listing, get(result, "depends_on"));
    put_text(published, "command", command);
    free(command);
    mark_known_issues(plan->known_issues, plan->host, bench->device, published);
    if (!journal_result(plan->journal, published))
        request_stop();
    return published;
}

static json_t *skip_for_gentle_run(const Bench *bench, const Listing *listing)
{
    json_t *result = blank_result(listing->id, get_text(bench->device, "id"), STATUS_SKIP,
                                  "It may stall a GPU, and the run has --gentle.");
    json_t *description = describe_listing(listing);
    put_field_of(result, "rule", description);
    json_decref(description);
    return result;
}

static json_t *investigate(const Plan *plan, Bench *bench, const Listing *listing)
{
    History before = bench->history;
    json_t *result = attempt_case(bench, listing, NULL);
    if (needs_repeat(result)) {
        /* The machine may not survive the repeat, so what is known so far is kept first. */
        json_t *so_far = accept_attempt(json_copy(result));
        json_t *published = publish(plan, bench, listing, so_far);
        bool is_known_hang =
            status_of(result) == STATUS_TIMEOUT && *get_text(published, "known_issue");
        json_decref(published);
        json_decref(so_far);
        result =
            is_known_hang ? accept_attempt(result) : repeat_case(bench, listing, result, &before);
    } else {
        result = accept_attempt(result);
    }
    result = shrink_crash(bench, listing, result);
    find_boundary(bench, listing, result);
    gather_evidence(bench, listing, result);
    return result;
}

json_t *examine(const Plan *plan, Bench *bench, const Listing *listing)
{
    if (!journal_start(plan->journal, listing->id, get_text(bench->device, "id"))) {
        request_stop();
        return NULL;
    }
    bool is_too_rough = listing->tags & MAY_STALL && get_flag(plan->settings, "gentle");
    json_t *result =
        is_too_rough ? skip_for_gentle_run(bench, listing) : investigate(plan, bench, listing);
    json_t *published = publish(plan, bench, listing, result);
    json_decref(result);
    return published;
}
