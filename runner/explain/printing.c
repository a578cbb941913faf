#include "explain/printing.h"

#include <stdlib.h>

#include "base/json.h"
#include "base/memory.h"
#include "base/terminal.h"

static char *joined(const json_t *items, const char *separator)
{
    Text text = {0};
    FOR_EACH (item, items) {
        char *inner = json_is_array(item) ? joined(item, "x") : NULL;
        if (json_is_integer(item))
            text_join(&text, separator, "%" PRIu64, count_of_json(item));
        else
            text_join(&text, separator, "%s", inner ? inner : text_of_json(item));
        free(inner);
    }
    return text_finish(&text);
}

void print_causes(const json_t *answer)
{
    say_styled(STYLE_BOLD, "%s (%d)", get_text(answer, "name"),
               (int)json_integer_value(get(answer, "code")));
    FOR_EACH (cause, get(answer, "causes")) {
        const char *rule = get_text(cause, "rule");
        say("- %s%s%s%s", get_text(cause, "text"), *rule ? " [" : "", rule, *rule ? "]" : "");
        char *cases = joined(get(cause, "cases"), ", ");
        if (*cases)
            say_styled(STYLE_DIM, "  Checked by %s", cases);
        free(cases);
    }
}

void print_topic(const json_t *answer)
{
    static const char *const fields[][2] = {{"asks", ""}, {"story", ""}, {"source", "Source: "}};
    if (get(answer, "id"))
        say_styled(STYLE_BOLD, "%s", get_text(answer, "id"));
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (*get_text(answer, fields[i][0]))
            say("%s%s", fields[i][1], get_text(answer, fields[i][0]));
    if (get(answer, "text")) {
        say("Rule %s: %s", get_text(answer, "rule"), get_text(answer, "text"));
        say("Specification: %s. Section numbers are those of OpenCL 1.2, unless it names another.",
            get_text(answer, "section"));
    }
    char *cases = joined(get(answer, "cases"), ", ");
    if (*cases)
        say_styled(STYLE_DIM, "Checked by %s", cases);
    free(cases);
    FOR_EACH (issue, get(answer, "known_issues"))
        say("- Known on %s: %s%s%s", get_text(get(issue, "applies_to"), "platform"),
            get_text(issue, "summary"), get(issue, "workaround") ? " Workaround: " : "",
            get_text(issue, "workaround"));
}

static void print_advice(const json_t *device)
{
    char *sizes = joined(get(device, "local_sizes"), ", ");
    if (*sizes)
        say("    Nearest valid local sizes: %s.", sizes);
    const json_t *rounded = get(device, "rounded_up");
    char *global = joined(get(rounded, "global"), "x"), *local = joined(get(rounded, "local"), "x");
    if (*global) {
        say("    %s local %s with the global size rounded up to %s, and guard the kernel:",
            *sizes ? "Or use" : "Use", local, global);
        say("        %s", get_text(rounded, "guard"));
        say_styled(STYLE_DIM,
                   "    (Where the kernel has a barrier, skip the work instead of returning.)");
    }
    free(sizes);
    free(global);
    free(local);
}

static void print_device(const json_t *device)
{
    bool is_valid = get_flag(device, "valid"), has_problem = get(device, "problem") != NULL;
    say_styled(is_valid ? STYLE_GOOD : STYLE_BAD, "%s  %s: %s", get_text(device, "id"),
               get_text(device, "title"),
               has_problem ? "the kernel's limits are unknown"
               : is_valid  ? "valid"
                           : "INVALID");
    if (has_problem) {
        say("    %s", get_text(device, "problem"));
        say_lines("    | ", get_text(device, "build_log"));
    }
    const json_t *kernel = get(device, "kernel");
    if (kernel)
        say("    The kernel allows groups of %" PRIu64 " items and uses %s bytes of local memory.",
            get_count(kernel, "group_limit"), count_label(get_count(kernel, "local_bytes")).text);
    FOR_EACH (reason, get(device, "reasons"))
        say("    - %s: %s %s (%d). [%s]", get_text(reason, "reason"),
            get_flag(reason, "must_refuse") ? "expect" : "drivers differ, and many give",
            get_text(reason, "name"), (int)json_integer_value(get(reason, "code")),
            get_text(reason, "rule"));
    print_advice(device);
    FOR_EACH (hint, get(device, "hints"))
        say("    %s", text_of_json(hint));
    FOR_EACH (issue, get(device, "known_issues"))
        say_styled(STYLE_WARNING, "    Known issue %s: %s %s", get_text(issue, "id"),
                   get_text(issue, "summary"), get_text(issue, "workaround"));
}

void print_diagnoses(const json_t *answer)
{
    FOR_EACH (device, get(answer, "devices"))
        print_device(device);
    FOR_EACH (hint, get(answer, "hints"))
        say("%s", text_of_json(hint));
}
