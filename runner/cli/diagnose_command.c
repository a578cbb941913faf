/* capture, run, reduce and ticket in one. Each is started as the command that a user could type. */
#include <stdlib.h>
#include <string.h>

#include "base/terminal.h"
#include "cli/captured.h"
#include "cli/child.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/findings.h"
#include "record/results_file.h"
#include "reduce/oracle.h"
#include "supervisor/process.h"

enum { DEFAULT_SECONDS = 90, SECONDS_FOR_A_TICKET = 8 };

typedef struct {
    const json_t *options;
    const char *folder;
    double deadline;
    double replay_seconds;
    json_t *results;
    json_t *last_results; /* of the run that also has the reduced files */
    json_t *chosen;       /* a result for each kernel and harm */
    Text answers;
} Diagnosis;

static json_t *path_of(const Diagnosis *diagnosis, const char *folder, const char *name)
{
    char *path = format("%s/%s%s", diagnosis->folder, folder, name);
    json_t *value = json_string_nocheck(path);
    free(path);
    return value;
}

/* Takes over the words. */
static Exit run_step(json_t *words)
{
    Arena arena = {0};
    json_array_insert_new(words, 0, json_string_nocheck(arena_keep(&arena, own_executable())));
    Exit ending = run_child(word_list(&arena, words), NULL);
    json_decref(words);
    arena_free(&arena);
    return ending;
}

/* Hands one of this command's options on to a step, if it was given. */
static void pass_on(const Diagnosis *diagnosis, const char *option, json_t *words)
{
    json_t *value = get(diagnosis->options, option);
    if (!value)
        return;
    json_array_append_new(words, json_string(label("--%s", option).text));
    if (json_is_number(value))
        json_array_append_new(words, json_string(label("%f", json_number_value(value)).text));
    else
        json_array_append(words, value);
}

static void announce(const char *step)
{
    say("%s", "");
    say_styled(STYLE_BOLD, "== %s", step);
}

/* The files of a capture are named KERNEL-NUMBER. */
static Label kernel_of(const json_t *result)
{
    const char *id = get_text(result, "case"), *dash = strrchr(id, '-');
    return label("%.*s", (int)(dash ? (size_t)(dash - id) : strlen(id)), id);
}

/* Returns whether there is a file to replay. */
static bool capture_program(Diagnosis *diagnosis)
{
    bool is_on_suspect = get_flag(diagnosis->options, "on_suspect");
    announce(is_on_suspect ? "Running the program on the suspect"
                           : "Running the program on the reference");
    json_t *folder = path_of(diagnosis, "capture", "");
    json_t *words = json_pack("[s s O s O s*]", "capture", "--driver",
                              get(diagnosis->options, is_on_suspect ? "driver" : "reference"),
                              "--out", folder, is_on_suspect ? "--open-outputs" : NULL);
    pass_on(diagnosis, "kernel", words);
    json_array_append_new(words, json_string("--"));
    json_array_extend(words, get(diagnosis->options, "words"));
    Exit ending = run_step(words);
    forget_stop(); /* Ctrl-C is the usual end of many programs */
    json_t *names = list_folder(text_of_json(folder));
    bool has_file = false;
    FOR_EACH (name, names)
        has_file |= is_kernel_file_name(text_of_json(name));
    if (has_file && !is_on_suspect && (ending.status || ending.signal_number) &&
        !ending.was_stopped)
        text_add(&diagnosis->answers, "The program did not end well on the reference either.\n");
    json_decref(names);
    json_decref(folder);
    return has_file;
}

/* `more` is a further folder of kernel files, or NULL. */
static int run_on_suspect(Diagnosis *diagnosis, json_t *more)
{
    double start = seconds_now();
    json_t *words = json_pack("[s o o* s O s O s o]", "run", path_of(diagnosis, "capture", ""),
                              more, "--driver", get(diagnosis->options, "driver"), "--reference",
                              get(diagnosis->options, "reference"), "--out",
                              json_string_nocheck(diagnosis->folder));
    pass_on(diagnosis, "timeout", words);
    pass_on(diagnosis, "device", words);
    Exit ending = run_step(words);
    diagnosis->replay_seconds = seconds_now() - start;
    return ending.error || ending.signal_number ? EXIT_TROUBLE : (int)ending.status;
}

static void choose_findings(Diagnosis *diagnosis)
{
    json_t *seen = json_object();
    FOR_EACH (result, get(diagnosis->results, "results")) {
        Label key = label("%.150s %s", kernel_of(result).text, get_text(result, "harm"));
        if (!is_a_finding(result) || get(seen, key.text))
            continue;
        put(seen, key.text, json_true());
        json_array_append(diagnosis->chosen, result);
        say_styled(STYLE_BAD, "The kernel %s fails on the suspect. %s", kernel_of(result).text,
                   get_text(result, "message"));
    }
    json_decref(seen);
}

static Label reduced_id(const json_t *result)
{
    return label("%s-reduced", get_text(result, "case"));
}

static json_t *reduced_file(const Diagnosis *diagnosis, const json_t *result)
{
    return path_of(diagnosis, "findings/", label("%s.cl", reduced_id(result).text).text);
}

static bool is_reduced(const Diagnosis *diagnosis, const json_t *result)
{
    json_t *path = reduced_file(diagnosis, result);
    bool is_there = is_file(text_of_json(path));
    json_decref(path);
    return is_there;
}

/* Returns whether any file came of it. */
static bool reduce_findings(Diagnosis *diagnosis)
{
    size_t count = json_array_size(diagnosis->chosen);
    double deadline =
        diagnosis->deadline - diagnosis->replay_seconds - (double)(SECONDS_FOR_A_TICKET * count);
    bool has_any = false;
    FOR_EACH (result, diagnosis->chosen) {
        double seconds = (deadline - seconds_now()) / (double)(count - result_index);
        announce(label("Reducing %s", get_text(result, "case")).text);
        Exit ending = run_step(json_pack(
            "[s o O s O s s s o]", "reduce", json_string_nocheck(diagnosis->folder),
            get(result, "case"), "--device", get(result, "device"), "--seconds",
            label("%.0f", MAX_OF(seconds, 1)).text, "--out", reduced_file(diagnosis, result)));
        if (ending.was_stopped) /* what is left is done at once */
            deadline = 0;
        forget_stop();
        has_any |= is_reduced(diagnosis, result);
    }
    return has_any;
}

/* One report is to hold the launches and the reduced files. The reference's run gives the tickets a
 * version that is right. */
static void run_reduced_files(Diagnosis *diagnosis)
{
    static const char *const replaced[] = {RESULTS_NAME, JOURNAL_NAME, "report.html"};
    announce("Running the reduced files");
    json_t *words = json_pack("[s o s O s s o]", "run", path_of(diagnosis, "findings", ""),
                              "--driver", get(diagnosis->options, "reference"), "--no-report",
                              "--out", path_of(diagnosis, "reference", ""));
    pass_on(diagnosis, "timeout", words);
    run_step(words);
    if (stop_is_requested())
        return;
    for (size_t i = 0; i < COUNT_OF(replaced); i++) {
        json_t *path = path_of(diagnosis, replaced[i], "");
        remove_tree(text_of_json(path));
        json_decref(path);
    }
    run_on_suspect(diagnosis, path_of(diagnosis, "findings", ""));
    if (!stop_is_requested())
        diagnosis->last_results = read_results(diagnosis->folder);
}

static bool write_ticket(const Diagnosis *diagnosis, const json_t *result)
{
    Label id = reduced_id(result);
    Exit ending = run_step(json_pack(
        "[s o s s O s o s o]", "ticket", json_string_nocheck(diagnosis->folder), id.text,
        "--device", get(result, "device"), "--history", path_of(diagnosis, "reference", ""),
        "--out", path_of(diagnosis, "tickets/", id.text)));
    return !ending.error && !ending.status && !ending.signal_number;
}

static bool is_found_valid(const Diagnosis *diagnosis, Label id)
{
    const json_t *result = find_by(get(diagnosis->last_results, "results"), "case", id.text);
    return equal(get_text(get(get(result, "evidence"), "oclgrind"), "verdict"), "clean");
}

static void answer_for(Diagnosis *diagnosis, const json_t *result)
{
    Text *answers = &diagnosis->answers;
    const char *folder = diagnosis->folder;
    Label kernel = kernel_of(result), id = reduced_id(result);
    const char *complaint = get_text(get(get(result, "evidence"), "oclgrind"), "complaint");
    if (is_reduced(diagnosis, result)) {
        text_add(answers,
                 "%s goes wrong on the suspect, and not on the reference.\n    Kernel: "
                 "%s/findings/%s.cl\n",
                 kernel.text, folder, id.text);
        if (!stop_is_requested() && write_ticket(diagnosis, result))
            text_add(answers, "    Ticket: %s/tickets/%s/ticket.md\n", folder, id.text);
        if (!stop_is_requested())
            text_add(answers, "    %s\n",
                     is_found_valid(diagnosis, id)
                         ? "Oclgrind finds no fault in that kernel."
                         : "Oclgrind has not confirmed that kernel, so the fault may be the "
                           "program's. 'clcanary reduce' with more --seconds may settle it.");
        if (*complaint)
            text_add(answers,
                     "    The program's own kernel also has a race, which is not the cause.\n");
    } else if (*complaint) {
        text_add(answers,
                 "%s has a fault of its own, so the driver is not accused. Oclgrind says:\n%s\n",
                 kernel.text, complaint);
    } else {
        text_add(answers,
                 "%s fails, and has no ticket, for the reason that its reduction gave above.\n",
                 kernel.text);
    }
    if (equal(get_text(result, "status"), "timeout"))
        text_add(answers, "    It may only be slow. A longer --timeout tells that from a hang.\n");
}

/* Where the reference could not fill them in, a pass says only that the kernel ran. */
static bool has_outputs(const Diagnosis *diagnosis, const json_t *result)
{
    KernelFile *file = kernel_file_of(&(Finding){
        .listing = find_by(get(diagnosis->results, "cases"), "id", get_text(result, "case"))});
    bool has = false;
    for (size_t i = 0; file->test_count && i < file->tests->argument_count; i++)
        has |= file->tests->arguments[i].is_output;
    free_kernel_file(file);
    return has;
}

static void tell_what_was_compared(Diagnosis *diagnosis)
{
    size_t compared = 0;
    json_t *kernels = json_object();
    FOR_EACH (result, get(diagnosis->results, "results")) {
        bool has_passed = equal(get_text(result, "status"), "pass");
        if (has_passed && !has_outputs(diagnosis, result)) {
            say("Not compared: %s. No outputs are known for it.", get_text(result, "case"));
        } else if (has_passed || is_a_finding(result)) {
            compared++;
            put(kernels, kernel_of(result).text, json_true());
        } else {
            say("Not compared: %s. %s", get_text(result, "case"), get_text(result, "message"));
            if (get_flag(diagnosis->options, "on_suspect") &&
                starts_with(get_text(result, "message"), LAUNCH_DOES_NOT_FIT))
                text_add(&diagnosis->answers,
                         "%s is launched beyond the suspect's limits. That is the program's fault, "
                         "and may give any result.\n",
                         kernel_of(result).text);
        }
    }
    json_t *path = path_of(diagnosis, "capture/", OMISSIONS_NAME);
    char *omissions = read_text(text_of_json(path), 64 * MEBIBYTE, &(Label){""});
    if (omissions)
        say_lines("", omissions);
    say("Compared %zu launch%s of %zu kernel%s. Transfers, queries and all other calls are not "
        "compared.",
        compared, compared == 1 ? "" : "es", json_object_size(kernels),
        json_object_size(kernels) == 1 ? "" : "s");
    free(omissions);
    json_decref(path);
    json_decref(kernels);
}

static void follow_all_up(Diagnosis *diagnosis)
{
    choose_findings(diagnosis);
    if (reduce_findings(diagnosis))
        run_reduced_files(diagnosis);
    FOR_EACH (result, diagnosis->chosen)
        answer_for(diagnosis, result);
    announce("Diagnosis");
    tell_what_was_compared(diagnosis);
    if (!json_array_size(diagnosis->chosen))
        say_styled(STYLE_GOOD, "No launch differs, of those that were compared.");
    if (!json_array_size(diagnosis->chosen) && !get_flag(diagnosis->options, "on_suspect"))
        say("A program may choose other kernels on another device. --on-suspect captures it there, "
            "and "
            "also shows the calls that fail there.");
    if (diagnosis->answers.data)
        say_lines("", diagnosis->answers.data);
    say("Report: %s/report.html", diagnosis->folder);
}

/* Before the program has run for nothing. */
static bool has_device(const json_t *driver, const json_t *options)
{
    json_t *named = json_pack("[O]", driver);
    Discovery discovery = discover(named, NULL, DEFAULT_TIMEOUT_SECONDS, 1);
    json_t *devices = chosen_devices(discovery.devices, options);
    bool has = json_array_size(devices) > 0;
    show_driver_trouble(discovery.drivers);
    if (!has)
        complain("%s gives no device.", text_of_json(driver));
    json_decref(devices);
    json_decref(named);
    free_discovery(&discovery);
    return has;
}

static int diagnose_program(json_t *options)
{
    double seconds =
        get(options, "seconds") ? json_number_value(get(options, "seconds")) : DEFAULT_SECONDS;
    Diagnosis diagnosis = {options, get_text(options, "out"), seconds_now() + seconds};
    free(find_capture_layer());
    if (!get(options, "driver") || !get(options, "reference") || !*diagnosis.folder ||
        !json_array_size(get(options, "words")))
        die("'diagnose' needs --driver, --reference, --out, and the program behind '--'. See "
            "'clcanary diagnose --help'.");
    if (!has_device(get(options, "driver"), options) ||
        !has_device(get(options, "reference"), NULL))
        return EXIT_NO_DEVICE;
    make_empty_folder(diagnosis.folder);
    catch_stop_signals();
    if (!capture_program(&diagnosis))
        die("no launch was captured, so nothing could be compared.");
    announce("Replaying its launches on the suspect");
    int status = run_on_suspect(&diagnosis, NULL);
    if (!stop_is_requested()) {
        diagnosis.results = read_results(diagnosis.folder);
        diagnosis.chosen = json_array();
        follow_all_up(&diagnosis);
    }
    json_decref(diagnosis.results);
    json_decref(diagnosis.last_results);
    json_decref(diagnosis.chosen);
    free(diagnosis.answers.data);
    return status;
}

static const Option options[] = {
    {"--driver", "driver", OPTION_PATH, false, "D", "the suspect: a driver library or .icd file"},
    REFERENCE_OPTION("a driver on which the program is right"),
    DEVICE_OPTION,
    {"--kernel", "kernel", OPTION_TEXT, false, "GLOB", "only kernels with such a name"},
    {"--on-suspect", "on_suspect", OPTION_FLAG, false, "",
     "capture there, for a program that chooses its kernels by the device"},
    {"--seconds", "seconds", OPTION_SECONDS, false, "N",
     "reduce until this long after the start (90)"},
    {"--timeout", "timeout", OPTION_SECONDS, false, "SECONDS",
     "the deadline of a build and its launch (20)"},
    {"--out", "out", OPTION_PATH, false, "DIR", "a new folder for all that it writes"},
    {0},
};

const Command diagnose_command = {
    "diagnose",
    "Find the kernel of a program that goes wrong on a driver, and write its ticket",
    "--driver D --reference D [OPTION]... --out DIR -- PROGRAM [ARG]...",
    options,
    "It captures the program on the reference, replays the launches on the suspect, reduces those\n"
    "that differ into DIR/findings, and writes DIR/tickets. It works on Linux only.\n\n"
    "Exit status: 0 nothing differs; 1 a launch differs; 2 bad usage, or nothing was captured;\n"
    "3 a driver gives no device.\n\n"
    "Example:\n"
    "  clcanary diagnose --driver new.icd --reference old.icd --out fft -- clFFT-client -c -x "
    "1024\n",
    diagnose_program,
};
