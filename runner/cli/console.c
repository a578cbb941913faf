#include "cli/console.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/terminal.h"
#include "model/device.h"

/* In a run this small, a pass is worth a line on a terminal too. */
enum { FEW_RESULTS = 10, SHOWN_OUTPUT_LINES = 3, SHOWN_PARTS = 5 };

static const char *program_name = "clcanary";

void set_program_name(const char *name)
{
    program_name = name;
}

void say_command(const char *caption, json_t *words)
{
    Text command = {0};
    text_add_shell_word(&command, program_name);
    FOR_EACH (word, words)
        text_add_shell_word(&command, text_of_json(word));
    say("%s %s", caption, command.data);
    free(command.data);
    json_decref(words);
}

void console_on_start(void *listener, const Listing *listing, const char *device_id)
{
    const Console *console = listener;
    show_progress("[%zu/%zu] %zu finding%s  %s %s", console->done, console->total,
                  console->findings, console->findings == 1 ? "" : "s", device_id,
                  listing->about.id);
}

static const char *const kind_phrases[KIND_COUNT] = {
    [KIND_SETUP] = "check the installation",
    [KIND_ROBUSTNESS] = "no violation",
    [KIND_UNCONFIRMED] = "not confirmed in a new process",
    [KIND_UNCHECKED] = "no violation until Oclgrind finds the kernel clean",
    [KIND_INVALID_KERNEL] = "Oclgrind finds a fault in the kernel",
    [KIND_EXPECTATION] = "differs from the file's expectation",
};

/* The words in brackets behind a case's name. */
static Label describe_kind(const Result *result)
{
    const Verdict *verdict = &result->verdict;
    Text kind = {0};
    if (verdict->known_issue)
        text_join(&kind, "; ", "known: %s", verdict->known_issue);
    if (verdict->violates_spec)
        text_join(&kind, "; ", "violates %s", rule_id(verdict->outcome.stance.rule));
    else if (kind_phrases[verdict->kind])
        text_join(&kind, "; ", "%s", kind_phrases[verdict->kind]);
    for (size_t i = 0; i < result->depends_on.count; i++)
        text_join(&kind, i ? ", " : "; ", "%s%s", i ? "" : "only after ",
                  result->depends_on.items[i]);
    if (verdict->is_flaky && !result->depends_on.count)
        text_join(&kind, "; ", "flaky");
    for (size_t i = 0; i < result->fixed_issues.count; i++)
        text_join(&kind, "; ", "fixed: %s", result->fixed_issues.items[i]);
    Label shown = kind.data ? label("  [%.190s]", kind.data) : (Label){""};
    free(kind.data);
    return shown;
}

/* A result's message is that of its worst part. Where others fail too, each gets a line. */
static void show_messages(const Result *result)
{
    size_t failing = 0, shown = 0;
    for (size_t i = 0; i < result->part_count; i++)
        failing += result->parts[i].verdict.status > STATUS_NOTE;
    if (failing < 2) {
        say("            %s", result->verdict.outcome.message);
        return;
    }
    for (int is_known = 0; is_known <= 1; is_known++) /* the new ones first */
        for (size_t i = 0; i < result->part_count && shown < SHOWN_PARTS; i++) {
            const Verdict *verdict = &result->parts[i].verdict;
            if (verdict->status <= STATUS_NOTE || (verdict->known_issue != NULL) != is_known)
                continue;
            say("            %s: %s%s", result->parts[i].name, verdict->outcome.message,
                is_known && !result->verdict.known_issue ? " [known]" : "");
            shown++;
        }
    if (failing > shown)
        say("            %zu of its %zu parts fail.", failing, result->part_count);
}

static void show_end_of_output(const char *output)
{
    const char *start = output + strlen(output);
    for (int lines = 0; start > output && lines <= SHOWN_OUTPUT_LINES; start--)
        lines += start[-1] == '\n';
    char *end = format("%.600s", start == output ? start : start + 1);
    say_lines("            | ", end);
    free(end);
}

void console_on_result(void *listener, const Result *result)
{
    Console *console = listener;
    const Verdict *verdict = &result->verdict;
    Status status = verdict->status;
    console->done++;
    console->findings += is_finding(status);
    bool is_news = status > STATUS_NOTE || result->fixed_issues.count || result->has_reset_gpu;
    bool is_brief = console->total <= FEW_RESULTS;
    if (!is_news && !is_brief && stdout_is_terminal())
        return;

    Style style = status == STATUS_PASS   ? STYLE_GOOD
                  : status <= STATUS_NOTE ? STYLE_PLAIN
                  : verdict->known_issue  ? STYLE_WARNING
                                          : STYLE_BAD;
    say_styled(style, "%-7s %-3s %s%s", status_name(status), result->device_id, result->case_id,
               describe_kind(result).text);
    if (status != STATUS_PASS || is_brief)
        show_messages(result);
    if (verdict->kind == KIND_INVALID_KERNEL && result->evidence.complaint)
        say_lines("            | ", result->evidence.complaint);
    if (result->boundary.text)
        say("            Boundary: %s.", result->boundary.text);
    if (result->has_reset_gpu)
        say("            This may have reset the GPU. Nothing that could do so again will be run.");
    if (status == STATUS_CRASH && verdict->output)
        show_end_of_output(verdict->output);
}

typedef struct {
    Tally tally;
    Result example; /* the finding most worth repeating */
    size_t results, skips;
} Summary;

static int weight_as_example(const Result *result)
{
    if (!is_finding(result->verdict.status) || !result->command)
        return 0;
    return 1 + result->verdict.violates_spec + 2 * !result->verdict.known_issue;
}

static void summarize_device(const Journal *journal, size_t index, const json_t *device,
                             Summary *summary)
{
    size_t counts[STATUS_COUNT] = {0}, fresh = 0, known = 0, fixed = 0;
    for (size_t i = 0; i < journal_case_count(journal); i++) {
        Result result = journal_read_result(journal, index, i);
        counts[result.verdict.status]++;
        summary->tally.findings += is_finding(result.verdict.status);
        known += result.verdict.known_issue != NULL;
        fresh += is_finding(result.verdict.status) && !result.verdict.known_issue;
        fixed += result.fixed_issues.count > 0;
        bool is_better = weight_as_example(&result) > weight_as_example(&summary->example);
        free_result(is_better ? &summary->example : &result);
        if (is_better)
            summary->example = result;
    }

    static const Status order[] = {STATUS_PASS,        STATUS_NOTE,  STATUS_SKIP,
                                   STATUS_FAIL,        STATUS_CRASH, STATUS_TIMEOUT,
                                   STATUS_INTERRUPTED, STATUS_ERROR, STATUS_NONE};
    Text line = {0};
    for (const Status *status = order; status < order + COUNT_OF(order); status++)
        if (counts[*status] || *status == STATUS_PASS)
            text_join(&line, ", ", "%zu %s", counts[*status],
                      *status ? status_name(*status) : "not run");
    text_add(&line, "; %zu new finding%s", fresh, fresh == 1 ? "" : "s");
    if (known)
        text_add(&line, ", %zu known", known);
    if (fixed)
        text_add(&line, ", %zu fixed", fixed);
    say_styled(STYLE_BOLD, "%s  %s", get_text(device, "id"), device_label(device).text);
    say_styled(fresh || counts[STATUS_ERROR] ? STYLE_BAD : STYLE_GOOD, "    %s", line.data);
    free(line.data);

    summary->tally.new_findings += fresh;
    summary->tally.errors += counts[STATUS_ERROR];
    summary->tally.not_run += counts[STATUS_NONE];
    summary->results += journal_case_count(journal);
    summary->skips += counts[STATUS_SKIP];
}

void show_next_steps(const Result *finding, const char *folder)
{
    Text name = {0};
    text_add_shell_word(&name, program_name);
    say("%s", "");
    say("Repeat one finding: %s%s", name.data, finding->command + strlen("clcanary"));
    if (finding->verdict.kind != KIND_INVALID_KERNEL)
        say_command("Make its ticket:   ",
                    json_pack("[s o s s s s s]", "ticket", json_text(folder), finding->case_id,
                              "--device", finding->device_id, "--out", "ticket"));
    free(name.data);
}

Tally show_summary(const Journal *journal, const char *folder)
{
    Summary summary = {0};
    say("%s", "");
    FOR_EACH (device, get(journal_header(journal), "devices"))
        summarize_device(journal, device_index, device, &summary);
    summary.tally.is_all_skipped = summary.results && summary.skips == summary.results;
    if (summary.tally.is_all_skipped)
        say("Every case was skipped."); /* CTest looks for this line */
    if (summary.example.command)
        show_next_steps(&summary.example, folder);
    free_result(&summary.example);
    return summary.tally;
}
