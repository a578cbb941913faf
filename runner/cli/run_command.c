#include <stdlib.h>
#include <time.h>
#include <uv.h>

#include "base/embedded.h"
#include "base/files.h"
#include "base/json.h"
#include "base/terminal.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/ignored_issues.h"
#include "cli/python.h"
#include "cli/resume.h"
#include "model/device.h"
#include "record/formats.h"
#include "record/host.h"
#include "record/results_file.h"
#include "supervisor/evidence.h"
#include "supervisor/process.h"
#include "supervisor/scheduler.h"

/* A result takes about this much, counting the journal, results.json and the report. */
enum { BYTES_PER_RESULT = 24 * 1024 };

typedef struct {
    Arena arena;
    const char *folder;
    json_t *settings, *devices, *header;
    KnownIssues known_issues;
    Selection selection;
    Discovery discovery;
    Journal *journal;
} Run;

static const char *path_in(Run *run, const char *name)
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

/* What the journal keeps of the command line, in a form that holds in any working folder. */
static json_t *settings_from(const json_t *options)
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
    return settings;
}

static Label clock_label(const char *pattern, struct tm *(*convert)(const time_t *))
{
    Label text;
    time_t now = time(NULL);
    strftime(text.text, sizeof text.text, pattern, convert(&now));
    return text;
}

static json_t *make_header(const Run *run)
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

static void refuse_used_folder(Run *run)
{
    if (is_file(path_in(run, RESULTS_NAME)) || is_file(path_in(run, JOURNAL_NAME)) ||
        is_file(path_in(run, "report.html")))
        die("%s already holds a run, which is never overwritten. Choose another --out, or add "
            "--resume to finish it.",
            run->folder);
}

static void make_output_folder(Run *run)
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

static void check_baseline(const Run *run)
{
    if (!get(run->settings, "baseline"))
        return;
    int status = run_python(json_pack("[sO]", "check", get(run->settings, "baseline")));
    if (status == PYTHON_UNAVAILABLE)
        die("--baseline needs Python. Run without it, and use 'clcanary compare' elsewhere.");
    if (status)
        die("--baseline %s cannot be used, so nothing was run.",
            get_text(run->settings, "baseline"));
}

/* Everything that can be refused is refused here, before the first case. */
static void prepare(Run *run, const json_t *options)
{
    run->folder = get(options, "out") ? get_text(options, "out") : NULL;
    run->settings = settings_from(options);
    if (get_flag(options, "resume")) {
        if (!run->folder || !is_file(path_in(run, JOURNAL_NAME)))
            die("--resume needs --out with the folder of an unfinished run, which "
                "holds " JOURNAL_NAME);
        run->journal = journal_open(path_in(run, JOURNAL_NAME), true);
        json_t *given = run->settings;
        run->settings = settings_to_resume(run->journal, given);
        json_decref(given);
    } else if (run->folder) {
        refuse_used_folder(run);
    }
    if (!get(run->settings, "timeout"))
        put(run->settings, "timeout", json_real(DEFAULT_TIMEOUT_SECONDS));

    run->selection = select_cases(get(run->settings, "selection"));
    run->known_issues = load_known_issues(get(run->settings, "known_issues"));
    check_baseline(run);
    catch_stop_signals();
    run->discovery = discover_for(run->settings);
    if (stop_is_requested())
        die("stopped before the first case.");
    run->devices = chosen_devices(run->discovery.devices, run->settings);
    run->header = make_header(run);
    if (run->journal)
        refuse_if_changed(run->journal, run->header, &run->selection);
    warn_of_ignored_issues(&run->known_issues, &run->selection, get(run->header, "host"),
                           run->devices);
}

static Settings settings_for_cases(const Run *run)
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
        .results_folder = run->folder,
    };
}

static void run_cases(const Run *run)
{
    Console console = {.total = run->selection.count * json_array_size(run->devices)};
    FOR_EACH (device, run->devices) {
        say_styled(STYLE_BOLD, "%s  %s", get_text(device, "id"), device_label(device).text);
        for (size_t i = 0; i < run->selection.count; i++) {
            if (!journal_is_settled(run->journal, device_index, i))
                continue;
            Result earlier = journal_read_result(run->journal, device_index, i);
            if (earlier.verdict.status == STATUS_INTERRUPTED)
                console_on_result(&console, &earlier);
            else
                console.done++;
            free_result(&earlier);
        }
    }
    carry_out(&(Plan){settings_for_cases(run), get(run->header, "host"), run->devices,
                      &run->known_issues, &run->discovery, &run->selection, run->journal,
                      job_count(run->settings), console_on_start, console_on_result, &console});
    if (!stop_is_requested())
        journal_finish(run->journal);
}

/* Returns false where the report failed for another reason than a missing Python. */
static bool render_report(Run *run)
{
    const char *results = path_in(run, RESULTS_NAME), *page = path_in(run, "report.html");
    say("Results: %s", results);
    if (get_flag(run->settings, "no_report"))
        return true;
    int status = run_python(json_pack("[s o s o s]", "report", json_string_nocheck(results),
                                      "--out", json_string_nocheck(page), "--quiet"));
    if (is_file(page) && !status)
        say_styled(STYLE_BOLD, "Report:  %s", page);
    else
        say("No report was made. Copy " RESULTS_NAME " to a machine with Python and clcanary, and "
            "run: clcanary report " RESULTS_NAME " --out report.html");
    return status != EXIT_TROUBLE;
}

static int compare_with_baseline(Run *run)
{
    say("%s", "");
    int status =
        run_python(json_pack("[s s O o s o]", "compare", "--as-baseline",
                             get(run->settings, "baseline"), json_string_nocheck(run->folder),
                             "--out", json_string_nocheck(path_in(run, "comparison.html"))));
    return status == PYTHON_UNAVAILABLE ? EXIT_TROUBLE : status;
}

static int conclude_run(Run *run)
{
    int error = write_results(run->journal, path_in(run, RESULTS_NAME));
    Tally tally = show_summary(run->journal, run->folder);
    show_driver_trouble(run->discovery.drivers);
    int status =
        tally.new_findings || has_broken_driver(&run->discovery) ? EXIT_FINDINGS : EXIT_NOTHING_NEW;
    bool is_whole = !error && journal_is_finished(run->journal);
    if (is_whole && get(run->settings, "baseline"))
        status = compare_with_baseline(run);
    if (journal_error(run->journal))
        complain("%s: %s", path_in(run, JOURNAL_NAME), uv_strerror(journal_error(run->journal)));
    if (error)
        complain("%s: %s", path_in(run, RESULTS_NAME), uv_strerror(error));
    if (!is_whole)
        say_command("The run is unfinished. Go on with:",
                    json_pack("[s s s o]", "run", "--resume", "--out", json_text(run->folder)));
    bool is_rendered = !error && render_report(run);
    return is_whole && is_rendered && !tally.errors ? status : EXIT_TROUBLE;
}

static int run_catalogue(json_t *options)
{
    Run run = {0};
    prepare(&run, options);
    bool has_device = json_array_size(run.devices) > 0;
    int status = EXIT_NO_DEVICE;
    /* A driver that dies on loading is worth a report even where it was the only one. */
    if (has_device || has_broken_driver(&run.discovery)) {
        if (run.journal) {
            remove_tree(path_in(&run, RESULTS_NAME)); /* it would hide the newer journal */
        } else {
            make_output_folder(&run);
            run.journal =
                journal_create(run.folder, run.header, run.selection.listings, run.selection.count);
        }
        run_cases(&run);
        status = conclude_run(&run);
        journal_close(run.journal);
    } else {
        show_driver_trouble(run.discovery.drivers);
    }
    if (!has_device)
        explain_lack_of_devices(&run.discovery);

    forget_oclgrind();
    free_discovery(&run.discovery);
    free_selection(&run.selection);
    json_decref(run.settings);
    free_known_issues(&run.known_issues);
    json_decref(run.devices);
    json_decref(run.header);
    arena_free(&run.arena);
    return has_device ? status : EXIT_NO_DEVICE;
}

static const Option options[] = {
    DRIVER_OPTION,
    DEVICE_OPTION,
    {"--out", "out", OPTION_PATH, false, "DIR", "where to write (a new folder under results/)"},
    {"--label", "label", OPTION_TEXT, false, "TEXT", "a name for this run in reports"},
    {"--jobs", "jobs", OPTION_COUNT, false, "N", "workers at a time (the CPUs, up to 8)"},
    {"--timeout", "timeout", OPTION_SECONDS, false, "SECONDS", "the deadline of a case (20)"},
    {"--isolate", "isolate", OPTION_FLAG, false, "", "a new process for every case"},
    {"--thorough", "thorough", OPTION_FLAG, false, "",
     "more variants, a wide sweep, and huge ranges on slow devices"},
    {"--gentle", "gentle", OPTION_FLAG, false, "",
     "skip what may stall a GPU that drives a display"},
    {"--seed", "seed", OPTION_COUNT, false, "N", "other launch geometries for the sweep (0)"},
    {"--resume", "resume", OPTION_FLAG, false, "", "finish the unfinished run in --out"},
    {"--baseline", "baseline", OPTION_PATH, false, "RESULTS",
     "exit with 1 only for what got worse"},
    KNOWN_ISSUES_OPTION,
    {"--no-evidence", "no_evidence", OPTION_FLAG, false, "",
     "try no finding with -cl-opt-disable or on Oclgrind"},
    {"--no-report", "no_report", OPTION_FLAG, false, "", "write results.json and no HTML"},
    {0},
};

const Command run_command = {
    "run",
    "Run cases on every device, and write results.json and report.html",
    "[SELECTION]... [OPTION]...",
    options,
    "SELECTION is a case id, a glob on ids, a kernel file or a folder of them. The default is\n"
    "the whole catalogue.\n\n"
    "Exit status: 0 nothing new; 1 a new finding; 2 bad usage or input, or an unfinished run;\n"
    "3 no usable device.\n\n"
    "Examples:\n"
    "  clcanary run\n"
    "  clcanary run 'work-group/*' --device radeon\n"
    "  clcanary run my-bug.cl --driver /opt/new-driver/libOpenCLDriver.so\n"
    "  clcanary run --baseline results/before --out results/after\n",
    run_catalogue,
};
