#include <ctype.h>
#include <stdlib.h>

#include "base/json.h"
#include "base/suggest.h"
#include "base/terminal.h"
#include "cli/commands.h"
#include "known/entries.h"
#include "known/matching.h"
#include "known/versions.h"
#include "model/device.h"
#include "model/status.h"
#include "record/results_file.h"

static void list_entries(const json_t *entries)
{
    FOR_EACH (entry, entries) {
        const json_t *scope = get(entry, "applies_to");
        const json_t *range =
            get(scope, get(scope, "os_version") ? "os_version" : "driver_version");
        say_styled(STYLE_BOLD, "%s  (%s%s%s%s%s%s)", get_text(entry, "id"),
                   get_text(scope, get(scope, "platform") ? "platform" : "device"),
                   get(range, "from") ? ", from " : "", get_text(range, "from"),
                   get(range, "to") ? ", up to " : "", get_text(range, "to"),
                   json_is_false(get(entry, "reproduced")) ? "; reported, not reproduced" : "");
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

static void show_conditions(const json_t *entry, const json_t *run, const json_t *device,
                            const json_t *outcome)
{
    json_t *trace = json_array();
    bool applies = issue_applies_to(entry, get(run, "host"), device, trace);
    bool matches = applies && issue_describes(entry, outcome, trace);
    say("  %s: %s", get_text(entry, "id"),
        matches                          ? "matches"
        : !applies                       ? "is about another driver or system"
        : is_finding(status_of(outcome)) ? "describes another symptom"
                                         : "applies, and did not show");
    FOR_EACH (condition, trace)
        say_styled(get_flag(condition, "matches") ? STYLE_PLAIN : STYLE_WARNING,
                   "    %-7s %s: wanted %s, found '%s'",
                   get_flag(condition, "matches") ? "matched" : "missed",
                   get_text(condition, "field"), get_text(condition, "wanted"),
                   get_text(condition, "found"));
    json_decref(trace);
}

static void explain_matching(const json_t *entries, const json_t *run, const json_t *result)
{
    const json_t *device = device_of(run, result);
    json_t *outcomes = failing_outcomes(result);
    FOR_EACH (outcome, outcomes) {
        say_styled(STYLE_BOLD, "%s on %s: %s. %s", get_text(result, "case"),
                   device_label(device).text, get_text(outcome, "status"),
                   get_text(outcome, "message"));
        size_t candidates = 0;
        FOR_EACH (entry, entries)
            if (issue_lists_case(entry, get_text(result, "case"))) {
                show_conditions(entry, run, device, outcome);
                candidates++;
            }
        if (!candidates)
            say("  No known issue lists this case.");
    }
    json_decref(outcomes);
}

static json_t *exact_range(const char *text)
{
    Version version = parse_version(text);
    Text numbers = {0};
    for (size_t i = 0; i < version.count; i++)
        text_join(&numbers, ".", "%" PRIu64, version.segments[i]);
    json_t *range =
        numbers.data ? json_pack("{ss ss}", "from", numbers.data, "to", numbers.data) : NULL;
    free(numbers.data);
    return range;
}

static json_t *draft_id(const json_t *device, const char *case_id)
{
    char *words = format("%s %s %s", get_text(get(device, "platform"), "name"),
                         get_text(device, "driver_version"), case_id);
    Text id = {0};
    bool is_in_word = false;
    for (const unsigned char *c = (unsigned char *)words; *c; is_in_word = isalnum(*c++))
        if (isalnum(*c))
            text_join(&id, is_in_word ? "" : "-", "%c", tolower(*c));
    json_t *value = json_text(id.data);
    free(id.data);
    free(words);
    return value;
}

/* As narrow as the evidence: this device and version. The user widens it. */
static json_t *draft_entry(const json_t *run, const json_t *result)
{
    const json_t *device = device_of(run, result), *host = get(run, "host");
    json_t *symptom = json_object();
    put_field_of(symptom, "status", result);
    put_field_of(symptom, "code", get(result, "error"));
    put_field_of(symptom, "signal", result);
    if (*get_text(result, "rule"))
        put_field_of(symptom, "rule", result);

    json_t *scope = json_pack("{ss ss}", "platform", get_text(get(device, "platform"), "name"),
                              "device", get_text(device, "name"));
    const char *version = get_text(device, "driver_version");
    Label seen = label("%s", version);
    if (equal(get_text(scope, "platform"), "Apple")) { /* its driver version never changes */
        put_field_of(scope, "os", host);
        put(scope, "os_version", exact_range(get_text(host, "os_version")));
        seen = label("macOS %s (%s)", get_text(host, "os_version"), get_text(host, "os_build"));
    } else {
        put(scope, "driver_version", exact_range(version));
    }
    return json_pack("{si so ss s[s] so so s[o] s[]}", "format", 1, "id",
                     draft_id(device, get_text(result, "case")), "summary",
                     get_text(result, "message"), "cases", get_text(result, "case"), "symptom",
                     symptom, "applies_to", scope, "seen_on", json_text(seen.text), "links");
}

static void print_draft(const json_t *run, const json_t *results)
{
    const json_t *finding = NULL;
    Text devices = {0};
    size_t count = 0;
    FOR_EACH (result, results)
        if (is_finding(status_of(result))) {
            finding = result;
            count++;
            text_join(&devices, "; ", "%s %s", get_text(result, "device"),
                      device_label(device_of(run, result)).text);
        }
    const json_t *first = json_array_get(results, 0);
    if (!finding)
        die("%s is no finding in these results (its status is '%s'), so there is no issue to draft",
            get_text(first, "case"), get_text(first, "status"));
    if (count > 1)
        die("the case fails on several devices. Choose one with --device: %s", devices.data);
    free(devices.data);
    json_t *entry = draft_entry(run, finding);
    print_json(entry);
    json_decref(entry);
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
    json_t *entries = equal(action, "add") ? NULL : load_known_issues(get(options, "known_issues"));
    if (word_count == 1) {
        (get_flag(options, "json") ? print_json : list_entries)(entries);
    } else {
        json_t *run = read_results(text_of_json(json_array_get(words, 1)));
        json_t *results = results_of_case(run, text_of_json(json_array_get(words, 2)), options);
        if (!entries)
            print_draft(run, results);
        else
            FOR_EACH (result, results)
                explain_matching(entries, run, result);
        json_decref(results);
        json_decref(run);
    }
    json_decref(entries);
    return EXIT_NOTHING_NEW;
}

static const Option options[] = {KNOWN_ISSUES_OPTION, DEVICE_OPTION, JSON_OPTION, {0}};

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
