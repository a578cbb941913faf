#include "cli/console.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/terminal.h"
#include "model/device.h"

enum { PROGRESS_LINES = 10, SHOWN_OUTPUT_LINES = 3, SHOWN_PARTS = 5 };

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

const char *caveat_of(Kind kind)
{
    static const char *const caveats[KIND_COUNT] = {
        [KIND_SETUP] = "check the installation",
        [KIND_ROBUSTNESS] = "no violation",
        [KIND_UNCONFIRMED] = "not confirmed in a new process",
        [KIND_UNCHECKED] = "no violation until Oclgrind finds the kernel clean",
        [KIND_INVALID_KERNEL] = "Oclgrind finds a fault in the kernel",
        [KIND_EXPECTATION] = "differs from the file's expectation",
    };
    return caveats[kind];
}

/* The words in brackets behind a case's name. */
static Label describe_kind(const Result *result)
{
    const Verdict *verdict = &result->verdict;
    Text kind = {0};
    if (verdict->known_issue)
        text_join(&kind, "; ", "known: %s", verdict->known_issue);
    if (verdict->violates_spec)
        text_join(&kind, "; ", "violates %s", rule_id(verdict->outcome.stance.rule));
    else if (caveat_of(verdict->kind))
        text_join(&kind, "; ", "%s", caveat_of(verdict->kind));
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
    bool is_brief = console->total <= FEW_RESULTS;
    if (!is_brief && !stdout_is_terminal() &&
        console->done * PROGRESS_LINES / console->total >
            (console->done - 1) * PROGRESS_LINES / console->total)
        say("[%zu/%zu] %zu finding%s", console->done, console->total, console->findings,
            console->findings == 1 ? "" : "s");
    /* The summary tells of all else. */
    if (!is_brief && status != STATUS_ERROR && status != STATUS_INTERRUPTED &&
        !result->has_reset_gpu)
        return;

    Style style = status == STATUS_PASS   ? STYLE_GOOD
                  : status <= STATUS_NOTE ? STYLE_PLAIN
                  : verdict->known_issue  ? STYLE_WARNING
                                          : STYLE_BAD;
    say_styled(style, "%-7s %-3s %s%s", status_name(status), result->device_id, result->case_id,
               describe_kind(result).text);
    show_messages(result);
    if (status > STATUS_NOTE && verdict->log && *first_error_in(verdict->log).text &&
        verdict->kind != KIND_INVALID_KERNEL)
        say("            | %s", first_error_in(verdict->log).text);
    for (size_t i = 0; i < result->evidence.cured_by.count; i++)
        say("            It passes with %s.", result->evidence.cured_by.items[i]);
    if (verdict->kind == KIND_INVALID_KERNEL && result->evidence.complaint)
        say_lines("            | ", result->evidence.complaint);
    if (result->boundary.text)
        say("            Boundary: %s.", result->boundary.text);
    if (result->has_reset_gpu)
        say("            This may have reset the GPU. Nothing that could do so again will be run.");
    if (status == STATUS_CRASH && verdict->output)
        show_end_of_output(verdict->output);
}

void show_next_steps(const Result *finding, const char *folder)
{
    Text name = {0};
    text_add_shell_word(&name, program_name);
    say("%s", "");
    say_command("See one finding:   ", json_pack("[s o s s s]", "show", json_text(folder),
                                                 finding->case_id, "--device", finding->device_id));
    say("Repeat one finding: %s%s", name.data, finding->command + strlen("clcanary"));
    if (finding->verdict.kind != KIND_INVALID_KERNEL)
        say_command("Make its ticket:   ",
                    json_pack("[s o s s s s s]", "ticket", json_text(folder), finding->case_id,
                              "--device", finding->device_id, "--out", "ticket"));
    free(name.data);
}
