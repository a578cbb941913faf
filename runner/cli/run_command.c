#include <stdlib.h>

#include "base/files.h"
#include "base/json.h"
#include "base/terminal.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/filling.h"
#include "cli/ignored_issues.h"
#include "cli/python.h"
#include "cli/recording.h"
#include "cli/resume.h"
#include "cli/summary.h"
#include "model/device.h"
#include "supervisor/process.h"
#include "supervisor/reference.h"
#include "supervisor/scheduler.h"

enum { EXIT_CANNOT_BISECT = 125 };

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
    run->discovery = discover_for(run->settings, NULL);
    if (stop_is_requested())
        die("stopped before the first case.");
    run->devices = chosen_devices(run->discovery.devices, run->settings);
    run->header = make_header(run);
    if (run->journal)
        refuse_if_changed(run->journal, run->header, &run->selection);
    warn_of_ignored_issues(&run->known_issues, &run->selection, get(run->header, "host"),
                           run->devices);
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
    bool is_written = write_run_results(run);
    Tally tally = show_summary(run->journal, run->folder);
    show_driver_trouble(run->discovery.drivers);
    int status =
        tally.new_findings || has_broken_driver(&run->discovery) ? EXIT_FINDINGS : EXIT_NOTHING_NEW;
    bool is_whole = is_written && journal_is_finished(run->journal);
    if (get_flag(run->settings, "bisect"))
        status = tally.findings                                               ? EXIT_FINDINGS
                 : tally.is_all_skipped || has_broken_driver(&run->discovery) ? EXIT_CANNOT_BISECT
                                                                              : EXIT_NOTHING_NEW;
    if (is_whole && get(run->settings, "baseline"))
        status = compare_with_baseline(run);
    if (!is_whole)
        say_command("The run is unfinished. Go on with:",
                    json_pack("[s s s o]", "run", "--resume", "--out", json_text(run->folder)));
    bool is_rendered = is_written && render_report(run);
    return is_whole && is_rendered && !tally.errors ? status : EXIT_TROUBLE;
}

static int record_run(Run *run)
{
    const char *driver = get_text(run->settings, "reference");
    Target reference =
        *driver ? target_of_driver(driver, json_array_get(run->devices, 0), NULL) : (Target){0};
    if (run->journal)
        remove_tree(path_in(run, RESULTS_NAME)); /* it would hide the newer journal */
    else
        make_output_folder(run);
    bool is_filled = !*driver || fill_from_reference(run, &reference);
    free_target(&reference);
    if (!run->journal)
        run->journal =
            journal_create(run->folder, run->header, run->selection.listings, run->selection.count);
    run_cases(run);
    int status = conclude_run(run);
    journal_close(run->journal);
    return is_filled || status == EXIT_FINDINGS ? status : EXIT_TROUBLE;
}

/* A commit whose driver did not build must not count as a bad one. */
static bool lacks_driver_file(const json_t *options)
{
    FOR_EACH (driver, get(options, "drivers")) {
        const char *path = text_of_json(driver);
        if ((base_name(path) != path || has_file_ending(path, ".icd")) && !is_file(path) &&
            !is_folder(path)) {
            complain("--driver %s: no such file, so this commit cannot be tested.", path);
            return true;
        }
    }
    return false;
}

static int run_catalogue(json_t *options)
{
    bool bisects = get_flag(options, "bisect");
    if (bisects && get(options, "baseline"))
        die("--bisect and --baseline each decide the exit status. Give one of them.");
    if (bisects && lacks_driver_file(options))
        return EXIT_CANNOT_BISECT;
    Run run = {0};
    prepare(&run, options);
    bool has_device = json_array_size(run.devices) > 0;
    int status = EXIT_NO_DEVICE;
    /* A driver that dies on loading is worth a report even where it was the only one. */
    if (has_device || has_broken_driver(&run.discovery))
        status = record_run(&run);
    else
        show_driver_trouble(run.discovery.drivers);
    if (!has_device)
        explain_lack_of_devices(&run.discovery);

    free_run(&run);
    return has_device ? status : bisects ? EXIT_CANNOT_BISECT : EXIT_NO_DEVICE;
}

static const Option options[] = {
    DRIVER_OPTION,
    DEVICE_OPTION,
    OUT_OPTION,
    LABEL_OPTION,
    JOBS_OPTION,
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
    REFERENCE_OPTION("the driver that gives the outputs which a kernel file leaves open"),
    {"--bisect", "bisect", OPTION_FLAG, false, "", "exit as 'git bisect run' needs it"},
    KNOWN_ISSUES_OPTION,
    NO_EVIDENCE_OPTION,
    NO_REPORT_OPTION,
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
    "3 no usable device. With --bisect: 0 no finding; 1 any finding, known or not; 125 the driver\n"
    "does not load, or every case is skipped.\n\n"
    "Examples:\n"
    "  clcanary run\n"
    "  clcanary run 'work-group/*' --device radeon\n"
    "  clcanary run my-bug.cl --driver /opt/new-driver/libOpenCLDriver.so\n"
    "  clcanary run --baseline results/before --out results/after\n",
    run_catalogue,
};
