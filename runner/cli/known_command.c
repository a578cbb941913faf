#include <stdlib.h>

#include "base/json.h"
#include "base/suggest.h"
#include "base/terminal.h"
#include "cli/commands.h"
#include "known/draft.h"
#include "known/matching.h"
#include "model/device.h"
#include "record/results_file.h"

static void list_entries(const json_t *entries)
{
    FOR_EACH (entry, entries) {
        const json_t *scope = get(entry, "applies_to");
        const json_t *range =
            get(scope, get(scope, "os_version") ? "os_version" : "driver_version");
        say_styled(STYLE_BOLD, "%s  (%s%s%s%s%s%s%s)", get_text(entry, "id"),
                   get_text(scope, get(scope, "platform") ? "platform" : "device"),
                   get(range, "from") ? ", from " : "", get_text(range, "from"),
                   get(range, "to") ? ", up to " : "", get_text(range, "to"),
                   json_is_false(get(entry, "reproduced")) ? "; reported, not reproduced" : "",
                   json_is_true(get(entry, "found_by_hunt")) ? "; found by the hunt" : "");
        say("    %s", get_text(entry, "summary"));
    }
}

/* The case's results on the chosen devices. */
static json_t *results_of_case(const json_t *run, const char *case_id, const json_t *options)
{
    json_t *devices = chosen_devices(get(run, "devices"), options);
    json_t *found = json_array(), *ids = json_array();
    FOR_EACH (result, get(run, "results"))
        if (find_by(devices, "id", get_text(result, "device")) &&
            equal(get_text(result, "case"), case_id))
            json_array_append(found, result);
    FOR_EACH (listed, get(run, "cases"))
        json_array_append(ids, get(listed, "id"));
    if (!json_array_size(found))
        die("these results hold nothing for the case '%s'.%s", case_id, did_you_mean(case_id, ids));
    json_decref(devices);
    json_decref(ids);
    return found;
}

static const json_t *device_of(const json_t *run, const json_t *result)
{
    return find_by(get(run, "devices"), "id", get_text(result, "device"));
}

static void show_conditions(const KnownIssue *issue, const json_t *run, const json_t *device,
                            Failure failure)
{
    json_t *trace = json_array();
    bool applies = issue_applies_to(issue, get(run, "host"), device, trace);
    bool matches = applies && issue_describes(issue, failure, trace);
    say("  %s: %s", issue->id,
        matches                               ? "matches"
        : !applies                            ? "is about another driver or system"
        : is_finding(failure.verdict->status) ? "describes another symptom"
                                              : "applies, and did not show");
    FOR_EACH (condition, trace)
        say_styled(get_flag(condition, "matches") ? STYLE_PLAIN : STYLE_WARNING,
                   "    %-7s %s: wanted %s, found '%s'",
                   get_flag(condition, "matches") ? "matched" : "missed",
                   get_text(condition, "field"), get_text(condition, "wanted"),
                   get_text(condition, "found"));
    json_decref(trace);
}

static void explain_matching(const KnownIssues *issues, const json_t *run, const json_t *recorded)
{
    const json_t *device = device_of(run, recorded);
    Result result = result_of_json(recorded);
    size_t count;
    const Failure *failures = failures_of(&result, &count);
    for (const Failure *failure = failures; failure < failures + count; failure++) {
        say_styled(STYLE_BOLD, "%s on %s: %s. %s%s%s", result.case_id, device_label(device).text,
                   status_name(failure->verdict->status), failure->part ? failure->part : "",
                   failure->part ? ": " : "", failure->verdict->outcome.message);
        size_t candidates = 0;
        for (size_t i = 0; i < issues->count; i++)
            if (issue_lists_case(&issues->items[i], result.case_id)) {
                show_conditions(&issues->items[i], run, device, *failure);
                candidates++;
            }
        if (!candidates)
            say("  No known issue lists this case.");
    }
    free_result(&result);
}

static const json_t *only_finding(const json_t *run, const json_t *results)
{
    const json_t *finding = NULL, *first = json_array_get(results, 0);
    Text devices = {0};
    size_t count = 0;
    FOR_EACH (result, results)
        if (is_finding(status_from_name(get_text(result, "status")))) {
            finding = result;
            count++;
            text_join(&devices, "; ", "%s %s", get_text(result, "device"),
                      device_label(device_of(run, result)).text);
        }
    if (!finding)
        die("%s is no finding in these results (its status is '%s'), so there is no issue to draft",
            get_text(first, "case"), get_text(first, "status"));
    if (count > 1)
        die("the case fails on several devices. Choose one with --device: %s", devices.data);
    free(devices.data);
    return finding;
}

static void print_draft(const json_t *run, const json_t *results, const char *part)
{
    const json_t *finding = only_finding(run, results);
    Result result = result_of_json(finding);
    json_t *entry = draft_entry(get(run, "host"), device_of(run, finding), &result, part);
    FOR_EACH (hunted, get(get(run, "hunt"), "findings"))
        if (equal(get_text(hunted, "case"), result.case_id) && json_is_true(get(hunted, "reduced")))
            widen_to_its_pattern(entry, get_text(hunted, "pattern"));
    print_json(entry);
    json_decref(entry);
    free_result(&result);
}

static int handle_known(json_t *options)
{
    const json_t *words = get(options, "words");
    const char *action = text_of_json(json_array_get(words, 0));
    json_t *actions = json_pack("[sss]", "list", "add", "why");
    if (!array_has_text(actions, action))
        die("'known' takes list, add or why.%s", *action ? did_you_mean(action, actions) : "");
    json_decref(actions);
    size_t word_count = equal(action, "list") ? 1 : 3;
    refuse_extra_words(options, "known", word_count);
    if (json_array_size(words) < word_count)
        die("usage: clcanary known %s RESULTS CASE", action);

    /* `add` loads none, since the shell has just made its empty output file among them. */
    bool is_adding = equal(action, "add");
    KnownIssues issues =
        is_adding ? (KnownIssues){0} : load_known_issues(get(options, "known_issues"));
    if (word_count == 1) {
        (get_flag(options, "json") ? print_json : list_entries)(issues.sources);
    } else {
        json_t *run = read_results(text_of_json(json_array_get(words, 1)));
        json_t *results = results_of_case(run, text_of_json(json_array_get(words, 2)), options);
        if (is_adding)
            print_draft(run, results, json_string_value(get(options, "part")));
        else
            FOR_EACH (result, results)
                explain_matching(&issues, run, result);
        json_decref(results);
        json_decref(run);
    }
    free_known_issues(&issues);
    return EXIT_NOTHING_NEW;
}

static const Option options[] = {
    KNOWN_ISSUES_OPTION,
    DEVICE_OPTION,
    {"--part", "part", OPTION_TEXT, false, "NAME", "for 'add': the failing part to describe"},
    JSON_OPTION,
    {0},
};

const Command known_command = {
    "known",
    "List known driver issues, draft one from a result, or see why one matched",
    "list | add RESULTS CASE | why RESULTS CASE",
    options,
    "A known issue marks a finding, so that it does not fail the run. 'add' prints its draft.\n\n"
    "Examples:\n"
    "  clcanary known list\n"
    "  clcanary known add results/new work-group/indivisible > my-issues/indivisible.json\n"
    "  clcanary known why results/new work-group/indivisible --known-issues my-issues\n",
    handle_known,
};
