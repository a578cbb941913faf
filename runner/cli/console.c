#include "cli/console.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/terminal.h"
#include "model/device.h"
#include "model/status.h"

/* In a run this small, a pass is worth a line on a terminal too. */
enum { FEW_RESULTS = 10, SHOWN_OUTPUT_LINES = 3 };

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

void console_on_start(void *listener, const Listing *listing, const json_t *device)
{
    const Console *console = listener;
    show_progress("[%zu/%zu] %zu finding%s  %s %s", console->done, console->total,
                  console->findings, console->findings == 1 ? "" : "s", get_text(device, "id"),
                  listing->id);
}

static Label describe_kind(const json_t *result)
{
    Text kind = {0};
    Status status = status_of(result);
    if (*get_text(result, "known_issue"))
        text_join(&kind, "; ", "known: %s", get_text(result, "known_issue"));
    if (get_flag(result, "violates_spec"))
        text_join(&kind, "; ", "violates %s", get_text(result, "rule"));
    else if (get_flag(result, "setup_problem"))
        text_join(&kind, "; ", "check the installation");
    else if ((status == STATUS_FAIL || status == STATUS_CRASH) && !get(result, "depends_on"))
        text_join(&kind, "; ", "%s",
                  *get_text(result, "rule") || status == STATUS_CRASH
                      ? "no violation"
                      : "differs from the file's expectation");
    FOR_EACH (earlier, get(result, "depends_on"))
        text_join(&kind, earlier_index ? ", " : "; ", "%s%s", earlier_index ? "" : "only after ",
                  text_of_json(earlier));
    if (get_flag(result, "flaky") && !get(result, "depends_on"))
        text_join(&kind, "; ", "flaky");
    FOR_EACH (fixed, get(result, "fixed_issues"))
        text_join(&kind, "; ", "fixed: %s", text_of_json(fixed));
    Label shown = kind.data ? label("  [%.190s]", kind.data) : (Label){""};
    free(kind.data);
    return shown;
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

void console_on_result(void *listener, const json_t *result, const json_t *device)
{
    Console *console = listener;
    Status status = status_of(result);
    console->done++;
    console->findings += is_finding(status);
    bool is_news = status > STATUS_NOTE || get(result, "fixed_issues");
    bool is_brief = console->total <= FEW_RESULTS;
    if (!is_news && !is_brief && stdout_is_terminal())
        return;

    Style style = status == STATUS_PASS              ? STYLE_GOOD
                  : status <= STATUS_NOTE            ? STYLE_PLAIN
                  : *get_text(result, "known_issue") ? STYLE_WARNING
                                                     : STYLE_BAD;
    say_styled(style, "%-7s %-3s %s%s", status_name(status), get_text(device, "id"),
               get_text(result, "case"), describe_kind(result).text);
    if (status != STATUS_PASS || is_brief)
        say("            %s", get_text(result, "message"));
    if (get(result, "boundary"))
        say("            Boundary: %s.", get_text(get(result, "boundary"), "text"));
    if (status == STATUS_CRASH)
        show_end_of_output(get_text(result, "output"));
}

typedef struct {
    Tally tally;
    json_t *example; /* the finding most worth repeating */
    size_t results, skips;
} Summary;

static int weight_as_example(const json_t *result)
{
    if (!result || !is_finding(status_of(result)) || !get(result, "command"))
        return 0;
    return 1 + get_flag(result, "violates_spec") + 2 * !*get_text(result, "known_issue");
}

static void summarize_device(const Journal *journal, size_t index, const json_t *device,
                             Summary *summary)
{
    size_t counts[STATUS_COUNT] = {0}, fresh = 0, known = 0, fixed = 0;
    for (size_t i = 0; i < journal_case_count(journal); i++) {
        json_t *result = journal_read_result(journal, index, i);
        Status status = status_of(result);
        counts[status]++;
        known += *get_text(result, "known_issue") != '\0';
        fresh += is_finding(status) && !*get_text(result, "known_issue");
        fixed += get(result, "fixed_issues") != NULL;
        bool is_better = weight_as_example(result) > weight_as_example(summary->example);
        json_decref(is_better ? summary->example : result);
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

Tally show_summary(const Journal *journal, const char *folder)
{
    Summary summary = {0};
    say("%s", "");
    FOR_EACH (device, get(journal_header(journal), "devices"))
        summarize_device(journal, device_index, device, &summary);
    if (summary.results && summary.skips == summary.results)
        say("Every case was skipped."); /* CTest looks for this line */
    if (summary.example) {
        Text name = {0};
        text_add_shell_word(&name, program_name);
        say("%s", "");
        say("Repeat one finding: %s%s", name.data,
            get_text(summary.example, "command") + strlen("clcanary"));
        say_command("Make its ticket:   ",
                    json_pack("[s o s s s s s]", "ticket", json_text(folder),
                              get_text(summary.example, "case"), "--device",
                              get_text(summary.example, "device"), "--out", "ticket"));
        free(name.data);
    }
    json_decref(summary.example);
    return summary.tally;
}
