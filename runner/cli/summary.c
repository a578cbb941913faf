#include "cli/summary.h"

#include <stdlib.h>
#include <string.h>

#include "base/terminal.h"
#include "cli/console.h"
#include "model/device.h"
#include "supervisor/backtrace.h"

enum { SHOWN_CAUSES_OF_A_HARM = 3 };

static const char *const harm_titles[HARM_COUNT] = {
    [HARM_WRONG_DATA] = "Wrong data",
    [HARM_CRASH] = "Crashes",
    [HARM_HANG] = "Hangs",
    [HARM_VALID_REFUSED] = "Correct calls refused",
    [HARM_WRONG_ANSWER] = "Wrong codes or answers",
    [HARM_INVALID_ACCEPTED] = "Mistakes accepted",
};

typedef struct {
    const Journal *journal;
    Tally tally;
    Result example; /* the finding most worth repeating */
    size_t results, skips;
    bool has_new_crash;
} Summary;

/* The report groups findings by the same marks, and a test holds the two together. */
static char *cause_of(const Result *result, const Verdict *verdict, const PartResult *part)
{
    const Outcome *outcome = &verdict->outcome;
    if (verdict->known_issue)
        return format("%d known %s", verdict->kind, verdict->known_issue);
    if (part && part->witness)
        return format("%d %s %.*s", verdict->kind, result->case_id, (int)strcspn(part->name, "("),
                      part->name);
    if (outcome->has_code || verdict->kind == KIND_SETUP || verdict->kind == KIND_INTERRUPTED)
        return format("%d %d %d %d", verdict->kind, outcome->stance.rule, outcome->has_code,
                      outcome->code);
    return format("%d %s", verdict->kind, result->case_id);
}

static json_t *line_for(const Summary *summary, const Result *result, const Verdict *verdict,
                        const PartResult *part)
{
    const json_t *known = find_by(get(journal_header(summary->journal), "known_issues"), "id",
                                  verdict->known_issue ? verdict->known_issue : "");
    Text line = {0};
    if (known)
        text_add(&line, "known  %s", get_text(known, "summary"));
    else
        text_add(&line, "new    %s: %s%s%s", result->case_id, part ? part->name : "",
                 part ? ": " : "", verdict->outcome.message);
    if (!verdict->violates_spec && caveat_of(verdict->kind))
        text_add(&line, " [%s]", caveat_of(verdict->kind));
    if (get(known, "workaround"))
        text_add(&line, " Workaround: %s", get_text(known, "workaround"));
    else if (part && part->cured_by.count)
        text_add(&line, " Workaround: Set %s.", part->cured_by.items[0]);
    else if (part && part->unoptimized == STATUS_PASS)
        text_add(&line, " Workaround: Build with -cl-opt-disable.");
    json_t *json = json_text(line.data);
    free(line.data);
    return json;
}

/* New before known, then what a correct program can meet, then violations. */
static int urgency_of(const Result *result, const Verdict *verdict)
{
    bool takes_an_invalid_call = starts_with(result->case_id, "errors/");
    return 4 * !verdict->known_issue + 2 * !takes_an_invalid_call + verdict->violates_spec;
}

/* `by_harm` holds an object for each harm, with {line, is_new, urgency, cases} for each cause. */
static void add_cause(const Summary *summary, json_t **by_harm, const Result *result,
                      const PartResult *part)
{
    const Verdict *verdict = part ? &part->verdict : &result->verdict;
    if (!is_finding(verdict->status) || verdict->kind == KIND_INVALID_KERNEL)
        return;
    json_t *causes = by_harm[verdict->harm];
    char *key = cause_of(result, verdict, part);
    if (!get(causes, key))
        put(causes, key,
            json_pack("{so sb si s{}}", "line", line_for(summary, result, verdict, part), "is_new",
                      !verdict->known_issue, "urgency", urgency_of(result, verdict), "cases"));
    put(get(get(causes, key), "cases"), result->case_id, json_true());
    free(key);
}

static bool goes_before(const json_t *cause, const json_t *other)
{
    if (get_count(cause, "urgency") != get_count(other, "urgency"))
        return get_count(cause, "urgency") > get_count(other, "urgency");
    return json_object_size(get(cause, "cases")) > json_object_size(get(other, "cases"));
}

/* Of those not yet shown. */
static json_t *most_urgent(json_t *causes)
{
    const char *key;
    json_t *cause, *best = NULL;
    json_object_foreach (causes, key, cause)
        if (!get_flag(cause, "is_shown") && (!best || goes_before(cause, best)))
            best = cause;
    return best;
}

static void show_causes(Harm harm, json_t *causes)
{
    size_t count = json_object_size(causes), fresh = 0;
    if (!count || harm == HARM_NONE)
        return;
    const char *key;
    json_t *cause;
    json_object_foreach (causes, key, cause)
        fresh += get_flag(cause, "is_new");
    say_styled(STYLE_BOLD, "    %s: %zu cause%s, %zu new", harm_titles[harm], count,
               count == 1 ? "" : "s", fresh);
    for (size_t i = 0; i < SHOWN_CAUSES_OF_A_HARM && (cause = most_urgent(causes)) != NULL; i++) {
        say_styled(get_flag(cause, "is_new") ? STYLE_BAD : STYLE_PLAIN, "      %s",
                   get_text(cause, "line"));
        put(cause, "is_shown", json_true());
    }
}

static int weight_as_example(const Result *result)
{
    const Verdict *verdict = &result->verdict;
    if (!is_finding(verdict->status) || !result->command)
        return 0;
    if (verdict->kind == KIND_INVALID_KERNEL)
        return 1;
    return 2 + verdict->violates_spec + 2 * (HARM_COUNT - (int)verdict->harm) +
           2 * HARM_COUNT * !verdict->known_issue;
}

typedef struct {
    size_t of_status[STATUS_COUNT], fresh, known, fixed, invalid_kernels;
} Counts;

static void show_counts(const Counts *counts, bool has_baseline)
{
    static const Status order[] = {STATUS_PASS,        STATUS_NOTE,  STATUS_SKIP,
                                   STATUS_FAIL,        STATUS_CRASH, STATUS_TIMEOUT,
                                   STATUS_INTERRUPTED, STATUS_ERROR, STATUS_NONE};
    Text line = {0};
    for (const Status *status = order; status < order + COUNT_OF(order); status++)
        if (counts->of_status[*status] || *status == STATUS_PASS)
            text_join(&line, ", ", "%zu %s", counts->of_status[*status],
                      *status ? status_name(*status) : "not run");
    if (!has_baseline) /* or else the comparison says what is new */
        text_add(&line, "; %zu new finding%s", counts->fresh, counts->fresh == 1 ? "" : "s");
    if (counts->known)
        text_add(&line, "%s %zu known", has_baseline ? ";" : ",", counts->known);
    if (counts->fixed)
        text_add(&line, ", %zu fixed", counts->fixed);
    if (counts->invalid_kernels)
        text_add(&line, "; %zu by the kernel's own fault", counts->invalid_kernels);
    say_styled(counts->fresh || counts->of_status[STATUS_ERROR] ? STYLE_BAD
               : counts->known                                  ? STYLE_WARNING
                                                                : STYLE_GOOD,
               "    %s", line.data);
    free(line.data);
}

/* Takes over the result. */
static void count_result(Summary *summary, Counts *counts, Result result)
{
    const Verdict *verdict = &result.verdict;
    counts->of_status[verdict->status]++;
    counts->known += verdict->known_issue != NULL;
    counts->fresh += is_finding(verdict->status) && !verdict->known_issue;
    counts->fixed += result.fixed_issues.count > 0;
    counts->invalid_kernels += verdict->kind == KIND_INVALID_KERNEL;
    summary->tally.findings += is_finding(verdict->status);
    summary->has_new_crash |= verdict->outcome.signal && !verdict->known_issue;
    bool is_better = weight_as_example(&result) > weight_as_example(&summary->example);
    free_result(is_better ? &summary->example : &result);
    if (is_better)
        summary->example = result;
}

static void summarize_device(Summary *summary, size_t index, const json_t *device)
{
    const json_t *header = journal_header(summary->journal);
    size_t case_count = journal_case_count(summary->journal);
    Counts counts = {0};
    json_t *by_harm[HARM_COUNT];
    for (Harm harm = 0; harm < HARM_COUNT; harm++)
        by_harm[harm] = json_object();
    for (size_t i = 0; i < case_count; i++) {
        Result result = journal_read_result(summary->journal, index, i);
        for (size_t part = 0; part < MAX_OF(result.part_count, 1); part++)
            add_cause(summary, by_harm, &result, result.part_count ? &result.parts[part] : NULL);
        count_result(summary, &counts, result);
    }
    say_styled(STYLE_BOLD, "%s  %s", get_text(device, "id"), device_label(device).text);
    for (Harm harm = 0; harm < HARM_COUNT; harm++) {
        if (case_count * json_array_size(get(header, "devices")) > FEW_RESULTS)
            show_causes(harm, by_harm[harm]);
        json_decref(by_harm[harm]);
    }
    show_counts(&counts, get(get(header, "settings"), "baseline") != NULL);
    summary->tally.new_findings += counts.fresh;
    summary->tally.errors += counts.of_status[STATUS_ERROR];
    summary->tally.not_run += counts.of_status[STATUS_NONE];
    summary->results += case_count;
    summary->skips += counts.of_status[STATUS_SKIP];
}

static void tell_of_a_missing_debugger(void)
{
    char *debugger = find_debugger();
    if (!debugger)
        say("Neither gdb nor lldb is installed, so no crash has a backtrace.");
    free(debugger);
}

Tally show_summary(const Journal *journal, const char *folder)
{
    Summary summary = {journal};
    say("%s", "");
    FOR_EACH (device, get(journal_header(journal), "devices"))
        summarize_device(&summary, device_index, device);
    summary.tally.is_all_skipped = summary.results && summary.skips == summary.results;
    if (summary.tally.is_all_skipped)
        say("Every case was skipped."); /* CTest looks for this line */
    if (summary.has_new_crash)
        tell_of_a_missing_debugger();
    if (summary.example.command)
        show_next_steps(&summary.example, folder);
    if (summary.tally.findings > 1)
        say_command("See all findings:  ", json_pack("[s o]", "show", json_text(folder)));
    free_result(&summary.example);
    return summary.tally;
}
