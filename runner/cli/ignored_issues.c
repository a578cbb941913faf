#include "cli/ignored_issues.h"

#include <stdlib.h>

#include "base/terminal.h"

/* A team's folder may hold entries for many other drivers. */
enum { MOST_WARNINGS = 5 };

static bool lists_a_selected_case(const KnownIssue *issue, const Selection *selection)
{
    for (size_t i = 0; i < selection->count; i++)
        if (issue_lists_case(issue, selection->listings[i].about.id))
            return true;
    return false;
}

static bool names_a_catalogue_case(Texts patterns)
{
    for (size_t i = 0; i < patterns.count; i++)
        if (names_catalogue_cases(patterns.items[i]))
            return true;
    return false;
}

/* The first condition that the first device misses. NULL where the issue applies to any device. */
static char *missed_condition(const KnownIssue *issue, const json_t *host, const json_t *devices)
{
    json_t *trace = json_array();
    bool applies = false;
    FOR_EACH (device, devices)
        applies |= issue_applies_to(issue, host, device, trace);
    char *reason = NULL;
    FOR_EACH (condition, trace)
        if (!applies && !reason && !get_flag(condition, "matches"))
            reason = format("it applies to no device here (%s: wanted %s, found '%s')",
                            get_text(condition, "field"), get_text(condition, "wanted"),
                            get_text(condition, "found"));
    json_decref(trace);
    return reason;
}

/* NULL for an issue that may match, or whose cases were simply not selected. */
static char *reason_to_ignore(const KnownIssue *issue, const Selection *selection,
                              const json_t *host, const json_t *devices)
{
    if (lists_a_selected_case(issue, selection))
        return missed_condition(issue, host, devices);
    if (names_a_catalogue_case(issue->cases) || names_a_catalogue_case(issue->may_show_in))
        return NULL;
    Texts named = issue->cases.count ? issue->cases : issue->may_show_in;
    return format("neither the catalogue nor this run has the case '%s'", named.items[0]);
}

void warn_of_ignored_issues(const KnownIssues *issues, const Selection *selection,
                            const json_t *host, const json_t *devices)
{
    size_t ignored = 0;
    for (size_t i = 0; i < issues->count; i++) {
        const KnownIssue *issue = &issues->items[i];
        char *reason = issue->file ? reason_to_ignore(issue, selection, host, devices) : NULL;
        if (reason && ignored++ < MOST_WARNINGS)
            complain("%s: the known issue '%s' is ignored: %s.", issue->file, issue->id, reason);
        free(reason);
    }
    if (ignored > MOST_WARNINGS)
        complain("%zu more of your known issues are ignored.", ignored - MOST_WARNINGS);
}
