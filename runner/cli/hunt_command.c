#include <stdlib.h>
#include <uv.h>

#include "base/terminal.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/recording.h"
#include "hunt/as_file.h"
#include "hunt/generator.h"
#include "hunt/hunt.h"
#include "model/device.h"
#include "supervisor/drivers.h"

enum { DEFAULT_SECONDS = 60, SECONDS_BETWEEN_RECORDS = 5, MOST_WRITTEN_KERNELS = 1000000 };

/* No driver is to keep thousands of programs on disk, or answer a repeat from its cache. */
static const char *const cache_switches[][2] = {
    {"POCL_KERNEL_CACHE", "0"},
    {"MESA_SHADER_CACHE_DISABLE", "true"},
    {"CUDA_CACHE_DISABLE", "1"},
    {"NEO_CACHE_PERSISTENT", "0"},
};

typedef struct {
    Run run;
    Findings findings;
    Progress *progress; /* of each device */
    size_t device;      /* in hand */
    double last_record;
} Watcher;

static json_t *progress_json(Watcher *watcher)
{
    json_t *devices = json_array();
    uint64_t kernels = 0;
    FOR_EACH (device, watcher->run.devices) {
        const Progress *each = &watcher->progress[device_index];
        kernels += each->kernels;
        json_array_append_new(
            devices,
            json_pack("{ss so so so so sf sf so}", "device", get_text(device, "id"), "kernels",
                      json_count(each->kernels), "failures", json_count(each->failures),
                      "unconfirmed", json_count(each->unconfirmed), "left_out",
                      json_count(each->left_out), "seconds", each->seconds, "following_seconds",
                      each->following_seconds, "ended_early",
                      json_text(*each->trouble.text ? each->trouble.text : NULL)));
    }
    return json_pack("{so so so so}", "seed", json_count(watcher->findings.seed), "kernels",
                     json_count(kernels), "devices", devices, "findings",
                     findings_json(&watcher->findings));
}

static const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

static Label progress_label(const Progress *progress, size_t findings)
{
    double rate = progress->seconds > 0 ? 60 * (double)progress->kernels / progress->seconds : 0;
    return label("%s kernel%s in %.0f s, %.0f a minute; %zu distinct finding%s",
                 count_label(progress->kernels).text, plural(progress->kernels), progress->seconds,
                 rate, findings, plural(findings));
}

static void on_progress(void *listener, const Progress *progress)
{
    Watcher *watcher = listener;
    const char *id = get_text(json_array_get(watcher->run.devices, watcher->device), "id");
    watcher->progress[watcher->device] = *progress;
    show_progress("%s",
                  progress_label(progress, count_findings(&watcher->findings, id, true)).text);
    if (progress->seconds < watcher->last_record + SECONDS_BETWEEN_RECORDS)
        return;
    watcher->last_record = progress->seconds;
    if (!journal_hunt(watcher->run.journal, progress_json(watcher)))
        request_stop();
}

/* The devices take turns, and share the time. */
static void hunt_on(Watcher *watcher, const json_t *device)
{
    Run *run = &watcher->run;
    Target target = target_of(&run->discovery, device);
    target.known_issues =
        issues_that_apply(&run->known_issues, get(run->header, "host"), device, &target.arena);
    target.device.id = get_text(device, "id"); /* findings keep it beyond the target's life */
    HuntPlan plan = {
        .target = &target,
        .settings = settings_for_cases(run),
        .limits = device_limits_from_json(device),
        .is_embedded = equal(get_text(device, "profile"), "EMBEDDED_PROFILE"),
        .scratch_folder = scratch_folder(),
        .jobs = job_count(run->settings),
        .seconds = json_number_value(get(run->settings, "seconds")) /
                   (double)json_array_size(run->devices),
        .count = get_count(run->settings, "count"),
        .findings = &watcher->findings,
        .on_progress = on_progress,
        .listener = watcher,
    };
    plan.settings.has_seed = false; /* a finding's file does not depend on it */
    watcher->last_record = 0;
    if (json_is_false(get(get(device, "limits"), "endian_little")))
        watcher->progress[watcher->device].trouble =
            label("It is big-endian, and the interpreter is not.");
    else
        watcher->progress[watcher->device] = hunt_on_device(&plan);
    free_target(&target);
}

/* Returns the number of new findings, and keeps the first of them in `example`. */
static size_t show_device(Watcher *watcher, Result *example)
{
    const Journal *journal = watcher->run.journal;
    const Progress *progress = &watcher->progress[watcher->device];
    size_t count = 0, fresh = 0;
    for (size_t i = 0; i < journal_case_count(journal); i++) {
        Result result = journal_read_result(journal, watcher->device, i);
        if (result.verdict.status)
            console_on_result(&(Console){0}, &result);
        bool is_new = is_finding(result.verdict.status) && !result.verdict.known_issue;
        count += is_finding(result.verdict.status);
        fresh += is_new;
        if (is_new && !example->command)
            *example = result;
        else
            free_result(&result);
    }
    say_styled(fresh ? STYLE_BAD : STYLE_GOOD, "    %s, %zu of them new",
               progress_label(progress, count).text, fresh);
    if (progress->unconfirmed)
        say("    %s failed once and not again: see %s", count_label(progress->unconfirmed).text,
            path_in(&watcher->run, "unconfirmed"));
    if (progress->left_out)
        say("    %s more did not suit the device.", count_label(progress->left_out).text);
    if (*progress->trouble.text)
        say_styled(STYLE_WARNING, "    The hunt ended early here. %s", progress->trouble.text);
    return fresh;
}

static int hunt_on_all(Watcher *watcher)
{
    Run *run = &watcher->run;
    Result example = {0};
    size_t fresh = 0;
    bool has_failed = false, has_hunted = false;
    say("Hunting with --seed %" PRIu64, watcher->findings.seed);
    FOR_EACH (device, run->devices) {
        if (stop_is_requested())
            continue;
        say_styled(STYLE_BOLD, "%s  %s", get_text(device, "id"), device_label(device).text);
        watcher->device = device_index;
        hunt_on(watcher, device);
        fresh += show_device(watcher, &example);
        has_failed |= watcher->progress[device_index].has_failed;
        has_hunted |= watcher->progress[device_index].kernels > 0;
    }
    journal_hunt(run->journal, progress_json(watcher));
    if (!stop_is_requested())
        journal_finish(run->journal);
    bool is_written = write_run_results(run);
    show_driver_trouble(run->discovery.drivers);
    if (example.command)
        show_next_steps(&example, run->folder);
    free_result(&example);
    if (stop_is_requested())
        say("The hunt was stopped. What it had found is kept.");
    if (!(is_written && render_report(run)) || has_failed || !journal_is_finished(run->journal))
        return EXIT_TROUBLE;
    if (fresh || has_broken_driver(&run->discovery))
        return EXIT_FINDINGS;
    return has_hunted ? EXIT_NOTHING_NEW : EXIT_NO_DEVICE;
}

static void settle_options(json_t *settings)
{
    if (get(settings, "seconds") && get(settings, "count"))
        die("give --seconds or --count, and not both.");
    if (get(settings, "count") && !get_count(settings, "count"))
        die("--count takes a number from 1 on");
    if (!get(settings, "count") && !get(settings, "seconds"))
        put(settings, "seconds", json_real(DEFAULT_SECONDS));
    if (!get(settings, "timeout"))
        put(settings, "timeout", json_real(DEFAULT_TIMEOUT_SECONDS));
    if (!get(settings, "seed")) /* so that a second hunt tries other kernels */
        put(settings, "seed", json_count(uv_hrtime() / 1000 % 1000000000));
}

static int write_kernels(const json_t *options)
{
    if (!get(options, "count") || !get(options, "seed") || !get(options, "out"))
        die("--only-write needs --seed, --count and --out.");
    uint64_t seed = get_count(options, "seed"), count = get_count(options, "count");
    if (count > MOST_WRITTEN_KERNELS)
        die("--only-write writes at most %s kernels.", count_label(MOST_WRITTEN_KERNELS).text);
    const char *folder = get_text(options, "out");
    make_empty_folder(folder);
    for (uint64_t number = 0; number < count; number++) {
        Tree *tree = generate_kernel(seed, number);
        char *path = format("%s/seed-%" PRIu64 "-kernel-%06" PRIu64 ".cl", folder, seed, number);
        char *complaint = write_file_of_trees(&tree, 1, (Case){0}, path);
        if (complaint)
            die("%s", complaint);
        free(path);
        free_tree(tree);
    }
    say("%s kernel file%s in %s", count_label(count).text, plural(count), folder);
    return EXIT_NOTHING_NEW;
}

static void prepare(Run *run, const json_t *options)
{
    run->folder = get(options, "out") ? get_text(options, "out") : NULL;
    run->settings = settings_from(options);
    settle_options(run->settings);
    if (run->folder)
        refuse_used_folder(run);
    run->known_issues = load_known_issues(get(run->settings, "known_issues"));
    catch_stop_signals();

    json_t *variables = json_pack("{so}", "POCL_CACHE_DIR", json_string_nocheck(scratch_folder()));
    for (size_t i = 0; i < COUNT_OF(cache_switches); i++)
        put_text(variables, cache_switches[i][0], cache_switches[i][1]);
    run->discovery = discover_for(run->settings, variables);
    json_decref(variables);
    if (stop_is_requested())
        die("stopped before the first kernel.");
    run->devices = chosen_devices(run->discovery.devices, run->settings);
    run->header = make_header(run);
}

static int hunt(json_t *options)
{
    refuse_extra_words(options, "hunt", 0);
    if (get(options, "only_write"))
        return write_kernels(options);
    Watcher watcher = {.run.is_hunt = true};
    Run *run = &watcher.run;
    prepare(run, options);
    int status = EXIT_NO_DEVICE;
    if (json_array_size(run->devices)) {
        make_output_folder(run);
        watcher.progress = allocate(json_array_size(run->devices) * sizeof(Progress));
        watcher.findings = (Findings){run->folder, .known_issues = &run->known_issues,
                                      .seed = get_count(run->settings, "seed")};
        open_findings(&watcher.findings);
        put(run->header, "hunt", progress_json(&watcher));
        run->journal = watcher.findings.journal = journal_create(run->folder, run->header, NULL, 0);
        status = hunt_on_all(&watcher);
        journal_close(run->journal);
        close_findings(&watcher.findings);
        free(watcher.progress);
    } else {
        show_driver_trouble(run->discovery.drivers);
        explain_lack_of_devices(&run->discovery);
    }
    free_run(run);
    return status;
}

static const Option options[] = {
    DRIVER_OPTION,
    DEVICE_OPTION,
    {"--seconds", "seconds", OPTION_SECONDS, false, "N", "how long to hunt, on all devices (60)"},
    {"--count", "count", OPTION_COUNT, false, "N", "or how many kernels to try on each device"},
    {"--seed", "seed", OPTION_COUNT, false, "N", "which kernels (a new number each time)"},
    JOBS_OPTION,
    OUT_OPTION,
    LABEL_OPTION,
    {"--timeout", "timeout", OPTION_SECONDS, false, "SECONDS", "when a kernel has hung (20)"},
    KNOWN_ISSUES_OPTION,
    NO_EVIDENCE_OPTION,
    NO_REPORT_OPTION,
    {"--only-write", "only_write", OPTION_FLAG, false, "",
     "write the kernels as files, and run none"},
    {0},
};

const Command hunt_command = {
    "hunt",
    "Look for compiler faults with random kernels, and shrink those that fail",
    "[OPTION]...",
    options,
    "Each distinct finding becomes a kernel file in DIR/findings, and a result that 'ticket'\n"
    "takes. Ctrl-C loses none of them.\n\n"
    "Exit status: 0 nothing new; 1 a new finding; 2 bad usage, or a hunt that was cut short;\n"
    "3 no usable device.\n\n"
    "Examples:\n"
    "  clcanary hunt\n"
    "  clcanary hunt --seconds 3600 --driver /opt/new-driver/libOpenCLDriver.so\n"
    "  clcanary hunt --seed 7 --count 1000 --out results/hunt-7\n",
    hunt,
};
