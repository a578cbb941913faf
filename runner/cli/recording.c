#include "cli/recording.h"

#include <stdlib.h>
#include <time.h>
#include <uv.h>

#include "base/embedded.h"
#include "base/terminal.h"
#include "cli/python.h"
#include "record/formats.h"
#include "record/host.h"
#include "record/results_file.h"
#include "supervisor/simulator.h"

/* A result takes about this much, counting the journal, results.json and the report. */
enum { BYTES_PER_RESULT = 24 * 1024 };

const char *path_in(Run *run, const char *name)
{
    return arena_keep(&run->arena, format("%s/%s", run->folder, name));
}

static void make_absolute(json_t *value)
{
    FOR_EACH (item, value)
        make_absolute(item);
    char *real = json_is_string(value) ? real_path(text_of_json(value)) : NULL;
    if (real && *text_of_json(value) != '/')
        json_string_set_nocheck(value, real);
    free(real);
}

json_t *settings_from(const json_t *options)
{
    json_t *settings = json_deep_copy(options);
    if (json_array_size(get(settings, "words")))
        json_object_set(settings, "selection", get(settings, "words"));
    json_object_del(settings, "words");
    json_object_del(settings, "out");
    json_object_del(settings, "resume");
    FOR_EACH (pattern, get(settings, "selection"))
        if (!names_catalogue_cases(text_of_json(pattern)))
            make_absolute(pattern);
    make_absolute(get(settings, "drivers"));
    make_absolute(get(settings, "known_issues"));
    make_absolute(get(settings, "baseline"));
    make_absolute(get(settings, "reference"));
    return settings;
}

static Label clock_label(const char *pattern, struct tm *(*convert)(const time_t *))
{
    Label text;
    time_t now = time(NULL);
    strftime(text.text, sizeof text.text, pattern, convert(&now));
    return text;
}

json_t *make_header(const Run *run)
{
    json_t *host = describe_host(), *applicable = json_array();
    for (size_t i = 0; i < run->known_issues.count; i++) {
        const KnownIssue *issue = &run->known_issues.items[i];
        bool applies = false;
        FOR_EACH (device, run->devices)
            applies |= issue_applies_to(issue, host, device, NULL);
        if (applies)
            json_array_append(applicable, (json_t *)issue->source);
    }
    json_t *header = json_pack("{si ss ss s{ss ss} so so sO sO sO sO so so}", "format",
                               RESULTS_FORMAT, "label", get_text(run->settings, "label"), "started",
                               clock_label("%Y-%m-%dT%H:%M:%SZ", gmtime).text, "tool", "version",
                               tool_version, "commit", tool_commit, "host", host, "environment",
                               driver_variables(), "settings", run->settings, "loader",
                               run->discovery.loader, "drivers", run->discovery.drivers, "devices",
                               run->devices, "rules", rules_json(), "known_issues", applicable);
    add_vocabulary(header);
    return header;
}

void refuse_used_folder(Run *run)
{
    if (is_file(path_in(run, RESULTS_NAME)) || is_file(path_in(run, JOURNAL_NAME)) ||
        is_file(path_in(run, "report.html")))
        die("%s already holds a run, which is never overwritten. Choose another --out%s.",
            run->folder, run->is_hunt ? "" : ", or add --resume to finish it");
}

void make_output_folder(Run *run)
{
    Label dated = clock_label("results/%Y-%m-%d_%H-%M-%S", localtime);
    for (int number = 1; !run->folder; number++) {
        Label name = number == 1 ? dated : label("%s_%d", dated.text, number);
        if (!is_folder(name.text))
            run->folder = arena_keep(&run->arena, copy_text(name.text));
    }
    int error = make_folders(run->folder);
    if (error)
        die("%s: cannot make this folder for the results: %s", run->folder, uv_strerror(error));
    uint64_t needed = (run->selection.count * json_array_size(run->devices) + 8) * BYTES_PER_RESULT;
    if (free_space(run->folder) < needed)
        die("%s: no space for the results, which need about %s bytes", run->folder,
            count_label(needed).text);
}

Settings settings_for_cases(const Run *run)
{
    const json_t *given = run->settings;
    return (Settings){
        .timeout = json_number_value(get(given, "timeout")),
        .seed = get_count(given, "seed"),
        .has_seed = get(given, "seed") != NULL,
        .is_thorough = get_flag(given, "thorough"),
        .is_gentle = get_flag(given, "gentle"),
        .isolates = get_flag(given, "isolate"),
        .lacks_evidence = get_flag(given, "no_evidence"),
        .spares_known_findings = !get(given, "selection"),
        .results_folder = run->folder,
    };
}

bool render_report(Run *run)
{
    const char *results = path_in(run, RESULTS_NAME), *page = path_in(run, "report.html");
    say("Results: %s", results);
    if (get_flag(run->settings, "no_report"))
        return true;
    json_t *baseline = journal_is_finished(run->journal) ? get(run->settings, "baseline") : NULL;
    int status = run_python(json_pack("[s o s o s s* O*]", "report", json_string_nocheck(results),
                                      "--out", json_string_nocheck(page), "--quiet",
                                      baseline ? "--baseline" : NULL, baseline));
    if (is_file(page) && !status)
        say_styled(STYLE_BOLD, "Report:  %s", page);
    else
        say("No report was made. Copy " RESULTS_NAME " to a machine with Python and clcanary, and "
            "run: clcanary report " RESULTS_NAME " --out report.html");
    return status != EXIT_TROUBLE;
}

bool write_run_results(Run *run)
{
    int error = write_results(run->journal, path_in(run, RESULTS_NAME));
    if (journal_error(run->journal))
        complain("%s: %s", path_in(run, JOURNAL_NAME), uv_strerror(journal_error(run->journal)));
    if (error)
        complain("%s: %s", path_in(run, RESULTS_NAME), uv_strerror(error));
    return !error;
}

void free_run(Run *run)
{
    forget_oclgrind();
    free_discovery(&run->discovery);
    free_selection(&run->selection);
    json_decref(run->settings);
    free_known_issues(&run->known_issues);
    json_decref(run->devices);
    json_decref(run->header);
    arena_free(&run->arena);
}
