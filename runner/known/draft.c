#include "known/draft.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/digest.h"
#include "base/suggest.h"
#include "base/terminal.h"
#include "known/versions.h"
#include "model/device.h"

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

/* An id is ASCII. Where that drops letters, a digest keeps two names apart. Takes over `words`. */
static json_t *id_from(char *words)
{
    Text id = {0};
    bool is_in_word = false, has_dropped = false;
    for (const unsigned char *c = (unsigned char *)words; *c; is_in_word = isalnum(*c++)) {
        has_dropped |= *c >= 0x80;
        if (isalnum(*c))
            text_join(&id, is_in_word ? "" : "-", "%c", tolower(*c));
    }
    if (has_dropped)
        text_join(&id, "-", "%.8s", digest_label(words, strlen(words)).text);
    json_t *value = json_text(id.data);
    free(id.data);
    free(words);
    return value;
}

/* One that is not yet known comes first, and then the worst. */
static unsigned urgency_of(Failure failure)
{
    return failure.verdict->status + (failure.verdict->known_issue ? 0 : STATUS_COUNT);
}

static Failure chosen_failure(const Failure *failures, size_t count, const char *part)
{
    json_t *names = json_array();
    const Failure *chosen = part ? NULL : failures;
    for (const Failure *failure = failures; failure < failures + count; failure++) {
        json_array_append_new(names, json_text(failure->part ? failure->part : ""));
        if (part ? failure->part && equal(failure->part, part)
                 : urgency_of(*failure) > urgency_of(*chosen))
            chosen = failure;
    }
    if (!chosen)
        die("no failing part of this case is called '%s'.%s", part, did_you_mean(part, names));
    json_decref(names);
    return *chosen;
}

static bool look_alike(const Verdict *a, const Verdict *b)
{
    const Outcome *x = &a->outcome, *y = &b->outcome;
    return a->status == b->status && x->has_code == y->has_code && x->code == y->code &&
           x->stance.rule == y->stance.rule &&
           equal(x->signal ? x->signal : "", y->signal ? y->signal : "");
}

static json_t *symptom_of(const Verdict *verdict)
{
    const Outcome *outcome = &verdict->outcome;
    json_t *symptom = json_pack("{ss}", "status", status_name(verdict->status));
    if (outcome->has_code)
        put(symptom, "code", json_integer(outcome->code));
    if (outcome->signal)
        put_text(symptom, "signal", outcome->signal);
    if (outcome->stance.rule)
        put_text(symptom, "rule", rule_id(outcome->stance.rule));
    return symptom;
}

/* Returns whether the names cover every failure. */
static bool name_parts(json_t *symptom, const Failure *failures, size_t count, Failure chosen,
                       bool is_alone)
{
    json_t *names = json_array();
    for (const Failure *failure = failures; failure < failures + count; failure++)
        if (is_alone ? failure->verdict == chosen.verdict
                     : look_alike(failure->verdict, chosen.verdict))
            json_array_append_new(names, json_text(failure->part));
        else if (!is_alone && !failure->verdict->known_issue)
            complain("the part '%s' fails in another way. Draft its entry with --part.",
                     failure->part);
    put(symptom, "part", names);
    return json_array_size(names) == count;
}

/* Apple's driver version never changes, so the macOS version stands for it. */
static json_t *scope_of(const json_t *host, const json_t *device, Label *release)
{
    json_t *scope =
        json_pack("{ss ss}", "platform", platform_name(device), "device", get_text(device, "name"));
    if (equal(platform_name(device), "Apple")) {
        put_field_of(scope, "os", host);
        put(scope, "os_version", exact_range(get_text(host, "os_version")));
        *release = label("macOS %s (%s)", get_text(host, "os_version"), get_text(host, "os_build"));
    } else {
        put(scope, "driver_version", exact_range(get_text(device, "driver_version")));
        *release = label("%s", get_text(device, "driver_version"));
    }
    return scope;
}

json_t *draft_entry(const json_t *host, const json_t *device, Result *result, const char *part)
{
    size_t count;
    const Failure *failures = failures_of(result, &count);
    Failure chosen = chosen_failure(failures, count, part);
    json_t *symptom = symptom_of(chosen.verdict);
    bool is_whole = !chosen.part || name_parts(symptom, failures, count, chosen, part != NULL);

    Label release;
    json_t *scope = scope_of(host, device, &release);
    json_t *entry = json_pack("{si}", "format", 1);
    put(entry, "id",
        id_from(format("%s %s %s %s", platform_name(device), release.text, result->case_id,
                       is_whole ? "" : chosen.part)));
    put_format(entry, "summary", "%s%s%s", chosen.part ? chosen.part : "", chosen.part ? ": " : "",
               chosen.verdict->outcome.message);
    json_object_update_new(entry, json_pack("{s[s] so so s[o] s[]}", "cases", result->case_id,
                                            "symptom", symptom, "applies_to", scope, "seen_on",
                                            json_text(release.text), "links"));
    return entry;
}

void widen_to_its_pattern(json_t *entry, const char *pattern)
{
    put(entry, "cases", json_array());
    put(entry, "may_show_in", json_pack("[s++]", "hunt/", pattern, "-??????"));
}
