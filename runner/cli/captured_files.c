#include <stdlib.h>
#include <string.h>

#include "base/terminal.h"
#include "capture/conversion.h"
#include "capture/records.h"
#include "cli/captured.h"
#include "kernel_file/options.h"
#include "kernel_file/writer.h"
#include "supervisor/reference.h"

enum { MOST_NAMED_KERNELS = 8 };

typedef struct {
    const char *folder;
    const Discovery *discovery;
    Target target; /* without a name where the program's device is not found again */
    Bench bench;
    json_t *counts;   /* of files, by their kernel */
    json_t *left_out; /* the kernels, by the reason */
    size_t files;
    bool leaves_outputs_open;
} Conversion;

json_t *recorded_lines(const char *records, const char *name)
{
    char *path = format("%s/%s", records, name);
    char *text = read_text(path, 64 * MEBIBYTE, &(Label){""}), *cursor = text;
    json_t *lines = json_array(), *seen = json_object();
    for (const char *line; (line = next_field(&cursor, "\n")) != NULL;) {
        if (*line && !get(seen, line))
            json_array_append_new(lines, json_text(line));
        json_object_set_new_nocheck(seen, line, json_true());
    }
    json_decref(seen);
    free(text);
    free(path);
    return lines;
}

static void leave_out(Conversion *conversion, const char *kernel, const char *reason)
{
    if (!get(conversion->left_out, reason))
        json_object_set_new_nocheck(conversion->left_out, reason, json_array());
    if (!array_has_text(get(conversion->left_out, reason), kernel))
        json_array_append_new(get(conversion->left_out, reason), json_text(kernel));
}

static bool open_device(Conversion *conversion, const char *name)
{
    const json_t *device = find_by(conversion->discovery->devices, "name", name);
    if (!device)
        return false;
    if (!conversion->target.name || !equal(conversion->target.name, name)) {
        retire_worker(&conversion->bench);
        free_target(&conversion->target);
        conversion->target = target_of(conversion->discovery, device);
    }
    return may_attempt_again(&conversion->bench);
}

typedef enum { REPLAYS_ALIKE, REPLAYS_OTHERWISE, DOES_NOT_BUILD } Replay;

/* A kernel may read what no file can hold, another queue may have written beside it, or linked
 * parts may clash in one text. Then not even its own driver gives the same again, and no other one
 * can be held to it. */
static Replay replay(Bench *bench, const char *path)
{
    Listing listing = listing_of_file(path);
    Attempt attempt =
        attempt_case(bench, &listing, (Request){.is_probe = true, .is_a_search = true});
    const Outcome *outcome = worst_outcome(&attempt, bench->target->device.version);
    Replay replay = outcome->symptom == SYMPTOM_WRONG_DATA      ? REPLAYS_OTHERWISE
                    : outcome->code == CL_BUILD_PROGRAM_FAILURE ? DOES_NOT_BUILD
                                                                : REPLAYS_ALIKE;
    free_attempt(&attempt);
    return replay;
}

static char *new_path(Conversion *conversion, const char *kernel)
{
    Label stem = label("%.120s", kernel);
    for (char *at = stem.text; *at; at++)
        if (!is_name_character(*at))
            *at = '_';
    uint64_t number = get_count(conversion->counts, stem.text) + 1;
    put(conversion->counts, stem.text, json_count(number));
    return format("%s/%s-%" PRIu64 ".cl", conversion->folder, stem.text, number);
}

static void write_record(Conversion *conversion, Record *record, bool has_device)
{
    KernelFile *file = record->file;
    FileTest *test = file->tests;
    file->is_for_reading = true;
    file->about.asks =
        arena_keep(&file->arena, format("Does %s give what it gave in the program?", test->kernel));
    file->about.story = record->is_finished
                            ? "Captured from a program, with the outputs that its driver gave."
                            : "Captured from a program, with its outputs left open.";
    const char *path = arena_keep(&file->arena, new_path(conversion, test->kernel));
    file->problem = arena_keep(&file->arena, write_kernel_file(file, path));
    if (file->problem)
        return;
    Replay again =
        has_device && record->is_finished ? replay(&conversion->bench, path) : REPLAYS_ALIKE;
    if (again == DOES_NOT_BUILD) {
        file->problem = "its source does not build as a single text";
        remove_tree(path);
        return;
    }
    conversion->files++;
    if (conversion->leaves_outputs_open)
        return;
    if (!record->is_finished) {
        say("%s did not finish in the program, so its outputs are open.", base_name(path));
    } else if (record->latitude.why_outputs_may_vary) {
        say("%s has outputs that may vary, since %s.", base_name(path),
            record->latitude.why_outputs_may_vary);
    } else if (again == REPLAYS_OTHERWISE) {
        say("%s gives other outputs when it is run again, so they may vary.", base_name(path));
        for (size_t i = 0; i < test->argument_count; i++)
            test->arguments[i].may_vary = test->arguments[i].is_output;
        file->problem = arena_keep(&file->arena, write_kernel_file(file, path));
    }
}

/* Many programs try a build only to see whether it works. So it is kept where a reference will
 * tell. */
static void write_build(Conversion *conversion, KernelFile *file)
{
    if (!conversion->leaves_outputs_open) {
        leave_out(conversion, "a program", "it did not build; --open-outputs keeps such programs");
        return;
    }
    file->test_count = 0;
    file->about.asks = "Does the program build?";
    file->about.story = "Captured from a program, whose driver did not build it.";
    char *path = new_path(conversion, "build"), *problem = write_kernel_file(file, path);
    if (problem)
        leave_out(conversion, "a program", problem);
    conversion->files += !problem;
    free(problem);
    free(path);
}

static void write_launch(Conversion *conversion, Record *record)
{
    KernelFile *file = record->file;
    const char *kernel = file->tests->kernel;
    show_progress("Writing %s", kernel);
    record->is_finished &= !conversion->leaves_outputs_open;
    bool has_device = open_device(conversion, record->device);
    if (!file->problem) {
        const char *options = arena_keep(&file->arena, without_absolute_folders(file->options));
        Parameters parameters =
            has_device ? ask_for_parameters(&conversion->bench, file->source, options, kernel)
                       : parameters_of(file->source, kernel);
        add_recorded_arguments(record, parameters);
        free(parameters.items);
    }
    if (!file->problem)
        write_record(conversion, record, has_device);
    if (file->problem)
        leave_out(conversion, kernel, file->problem);
}

static void convert(Conversion *conversion, const char *folder)
{
    Record record = open_record(folder);
    if (get_flag(record.launch, "is_build"))
        write_build(conversion, record.file);
    else
        write_launch(conversion, &record);
    close_record(&record);
    remove_tree(folder);
}

static void show_left_out(const json_t *left_out, const char *folder)
{
    if (!json_object_size(left_out))
        return;
    Text lines = {0};
    const char *reason;
    json_t *kernels;
    json_object_foreach ((json_t *)left_out, reason, kernels) {
        text_add(&lines, "Left out of");
        for (size_t i = 0; i < MIN_OF(json_array_size(kernels), MOST_NAMED_KERNELS); i++)
            text_add(&lines, "%s %s", i ? "," : "", text_of_json(json_array_get(kernels, i)));
        if (json_array_size(kernels) > MOST_NAMED_KERNELS)
            text_add(&lines, " and %zu more", json_array_size(kernels) - MOST_NAMED_KERNELS);
        text_add(&lines, ": %s.\n", reason);
    }
    text_add(
        &lines,
        "The limits are %d launches of a kernel, %d in all, %d MiB for one and %d MiB in all.\n",
        MOST_LAUNCHES_OF_A_KERNEL, MOST_LAUNCHES, MOST_MEBIBYTES_OF_A_LAUNCH, MOST_MEBIBYTES);
    say_lines("", lines.data);
    char *path = format("%s/" OMISSIONS_NAME, folder);
    if (write_text(path, lines.data))
        complain("%s cannot be written.", path);
    free(path);
    free(lines.data);
}

void write_captured_files(const char *records, const char *folder, const Discovery *discovery,
                          bool leaves_outputs_open)
{
    Conversion conversion = {folder, discovery, .leaves_outputs_open = leaves_outputs_open,
                             .counts = json_object(), .left_out = json_object()};
    conversion.bench =
        (Bench){&conversion.target, &(Settings){.timeout = 3 * DEFAULT_TIMEOUT_SECONDS}};
    json_t *launches = recorded_launches(records), *lines = recorded_lines(records, "left-out");
    FOR_EACH (line, lines) {
        char *reason = copy_text(text_of_json(line)), *kernel = next_field(&reason, "\t");
        leave_out(&conversion, kernel, reason ? reason : "");
        free(kernel);
    }
    FOR_EACH (launch, launches)
        convert(&conversion, text_of_json(launch));
    retire_worker(&conversion.bench);
    show_left_out(conversion.left_out, folder);
    if (conversion.files)
        say_styled(STYLE_BOLD,
                   "%zu kernel file%s in %s. A capture holds your program's code and data, so "
                   "look through it before you share it.",
                   conversion.files, conversion.files == 1 ? "" : "s", folder);
    else if (json_object_size(conversion.left_out))
        say("No launch could be captured.");
    else
        say("No launch was seen. The program must launch a kernel through an ICD loader that has "
            "layers. A driver may also fail to load beside a program's own C++ libraries.");
    free_target(&conversion.target);
    json_decref(conversion.counts);
    json_decref(conversion.left_out);
    json_decref(launches);
    json_decref(lines);
}
