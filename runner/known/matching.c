#include "known/matching.h"

#include <stdlib.h>

#include "known/versions.h"

typedef bool Comparison(const char *found, const char *wanted);

/* Takes over `wanted`. */
static bool record(json_t *trace, const char *field, char *wanted, const char *found, bool matches)
{
    if (trace)
        json_array_append_new(
            trace, json_pack("{ss so so sb}", "field", field, "wanted", json_text(trim(wanted)),
                             "found", json_text(label("%s", found).text), "matches", matches));
    free(wanted);
    return matches;
}

static bool matches_glob(const char *found, const char *pattern)
{
    return glob_matches(pattern, found);
}

/* A part's name is free text, which may itself hold a star. */
static bool matches_name(const char *found, const char *pattern)
{
    return equal(found, pattern) || glob_matches(pattern, found);
}

static bool matches_any(Texts wanted, const char *found, Comparison *compare)
{
    for (size_t i = 0; i < wanted.count; i++)
        if (compare(found, wanted.items[i]))
            return true;
    return false;
}

/* A condition that the entry does not state is met. A list is met by any of its items. */
static bool meets(Texts wanted, const char *field, const char *found, Comparison *compare,
                  json_t *trace)
{
    if (!wanted.count)
        return true;
    Text options = {0};
    for (size_t i = 0; i < wanted.count; i++)
        text_join(&options, " or ", "\"%s\"", wanted.items[i]);
    found = found ? found : "";
    return record(trace, field, text_finish(&options), found, matches_any(wanted, found, compare));
}

static bool meets_in_scope(const json_t *scope, const char *field, const char *found,
                           Comparison *compare, json_t *trace)
{
    Arena arena = {0};
    bool is_met = meets(texts_of_json(&arena, get(scope, field)), field, found, compare, trace);
    arena_free(&arena);
    return is_met;
}

static bool meets_range(const json_t *scope, const char *field, const char *found, json_t *trace)
{
    const json_t *range = get(scope, field);
    return !range ||
           record(trace, field, json_line(range), found,
                  version_in_range(found, get_text(range, "from"), get_text(range, "to")));
}

bool issue_applies_to(const KnownIssue *issue, const json_t *host, const json_t *device,
                      json_t *trace)
{
    const json_t *scope = get(issue->source, "applies_to");
    bool applies = meets_in_scope(scope, "platform", get_text(get(device, "platform"), "name"),
                                  contains_ignoring_case, trace);
    applies &=
        meets_in_scope(scope, "device", get_text(device, "name"), contains_ignoring_case, trace);
    applies &= meets_range(scope, "driver_version", get_text(device, "driver_version"), trace);
    applies &= meets_in_scope(scope, "os", get_text(host, "os"), contains_ignoring_case, trace);
    applies &= meets_range(scope, "os_version", get_text(host, "os_version"), trace);
    applies &= meets_in_scope(scope, "os_build", get_text(host, "os_build"), matches_glob, trace);
    return applies;
}

KnownIssues issues_that_apply(const KnownIssues *all, const json_t *host, const json_t *device,
                              Arena *arena)
{
    KnownIssues chosen = {arena_keep(arena, allocate(all->count * sizeof(KnownIssue)))};
    for (size_t i = 0; i < all->count; i++)
        if (issue_applies_to(&all->items[i], host, device, NULL))
            chosen.items[chosen.count++] = all->items[i];
    return chosen;
}

static Label code_or_none(bool has_code, int code)
{
    return has_code ? label("%d", code) : label("none");
}

/* A code or a signal that the entry does not have is another way to fail. */
static bool has_code_and_signal(const KnownSymptom *symptom, const Outcome *outcome, json_t *trace)
{
    Label wanted = code_or_none(symptom->has_code, symptom->code),
          found = code_or_none(outcome->has_code, outcome->code);
    bool has_code = true;
    if (symptom->has_code || outcome->has_code)
        has_code = record(trace, "code", copy_text(wanted.text), found.text,
                          equal(wanted.text, found.text));
    if (outcome->signal && !symptom->signal.count)
        return record(trace, "signal", copy_text("none"), outcome->signal, false);
    return meets(symptom->signal, "signal", outcome->signal, equal, trace) && has_code;
}

bool issue_describes(const KnownIssue *issue, Failure failure, json_t *trace)
{
    const KnownSymptom *symptom = &issue->symptom;
    const Verdict *verdict = failure.verdict;
    const Outcome *outcome = &verdict->outcome;
    char *message = failure.part ? format("%s: %s", failure.part, outcome->message)
                                 : copy_text(outcome->message);
    char *output =
        format("%s%s", verdict->log ? verdict->log : "", verdict->output ? verdict->output : "");
    bool describes = meets(symptom->status, "status", status_name(verdict->status), equal, trace);
    describes &= has_code_and_signal(symptom, outcome, trace);
    describes &= meets(symptom->harm, "harm", harm_names[verdict->harm], equal, trace);
    describes &= meets(symptom->call, "call", outcome->call, equal, trace);
    describes &= meets(symptom->rule, "rule", rule_id(outcome->stance.rule), equal, trace);
    describes &= meets(symptom->part, "part", failure.part, matches_name, trace);
    describes &= meets(symptom->message, "message", message, contains_ignoring_case, trace);
    describes &= meets(symptom->output, "output", output, contains_ignoring_case, trace);
    free(output);
    free(message);
    return describes;
}

bool issue_lists_case(const KnownIssue *issue, const char *case_id)
{
    return matches_any(issue->cases, case_id, matches_glob) ||
           matches_any(issue->may_show_in, case_id, matches_glob);
}

Failure *failures_of(Result *result, size_t *count)
{
    Failure *failures =
        arena_keep(&result->arena, allocate((result->part_count + 1) * sizeof *failures));
    *count = 0;
    for (PartResult *part = result->parts; part < result->parts + result->part_count; part++)
        if (is_finding(part->verdict.status))
            failures[(*count)++] = (Failure){part->name, &part->verdict};
    if (!*count)
        failures[(*count)++] = (Failure){NULL, &result->verdict};
    return failures;
}

static void mark_failure(const KnownIssues *issues, const char *case_id, Failure failure)
{
    for (size_t i = 0; i < issues->count && !failure.verdict->known_issue; i++)
        if (issue_lists_case(&issues->items[i], case_id) &&
            issue_describes(&issues->items[i], failure, NULL))
            failure.verdict->known_issue = issues->items[i].id;
}

static void mark_failures(const KnownIssues *issues, Result *result)
{
    size_t count;
    Failure *failures = failures_of(result, &count);
    const Verdict *worst = failures[0].verdict;
    bool are_all_known = true;
    for (size_t i = 0; i < count; i++) {
        mark_failure(issues, result->case_id, failures[i]);
        are_all_known &= failures[i].verdict->known_issue != NULL;
        worst = failures[i].verdict->status > worst->status ? failures[i].verdict : worst;
    }
    result->verdict.known_issue = are_all_known ? worst->known_issue : NULL;
}

/* Only a pass shows that a fault is gone: a note or a skip leaves the question open. */
static bool has_passed(const Result *result, const KnownIssue *issue)
{
    if (!issue->symptom.part.count)
        return result->verdict.status == STATUS_PASS;
    size_t named = 0, passed = 0;
    for (const PartResult *part = result->parts; part < result->parts + result->part_count; part++)
        if (matches_any(issue->symptom.part, part->name, matches_name)) {
            named++;
            passed += part->verdict.status == STATUS_PASS;
        }
    return named ? passed == named && !result->ended_early : result->verdict.status == STATUS_PASS;
}

void mark_known_issues(const KnownIssues *applying, Result *result)
{
    if (is_finding(result->verdict.status))
        mark_failures(applying, result);
    for (size_t i = 0; i < applying->count; i++) {
        const KnownIssue *issue = &applying->items[i];
        if (matches_any(issue->cases, result->case_id, matches_glob) && has_passed(result, issue))
            add_text(&result->arena, &result->fixed_issues, issue->id);
    }
}
