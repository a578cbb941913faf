#include <stdlib.h>
#include <string.h>

#include "base/terminal.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/findings.h"
#include "record/privacy.h"
#include "reduce/reduction.h"
#include "supervisor/drivers.h"
#include "supervisor/reference.h"
#include "supervisor/simulator.h"

enum { DEFAULT_SECONDS = 300, SECONDS_BETWEEN_LINES = 20, EXIT_NOT_REDUCED = 1 };

static void show_state(const Reduction *reduction)
{
    static double last_line;
    Label state = label("%zu lines; %zu candidates tried, %zu taken; %.0f s left",
                        count_source_lines(reduction->best), reduction->tried, reduction->taken,
                        MAX_OF(reduction->oracle.deadline - seconds_now(), 0));
    if (stdout_is_terminal()) {
        show_progress("%s", state.text);
    } else if (seconds_now() - last_line >= SECONDS_BETWEEN_LINES) {
        say("%s", state.text);
        last_line = seconds_now();
    }
}

/* Thousands of programs are not to stay in the user's cache. */
static Target target_for(const char *recorded_driver, const Finding *finding)
{
    json_t *variables =
        json_pack("{so ss ss}", "POCL_CACHE_DIR", json_string_nocheck(scratch_folder()),
                  "MESA_SHADER_CACHE_DISABLE", "true", "CUDA_CACHE_DISABLE", "1");
    char *driver = expand_path(own_identity(), recorded_driver);
    Target target = target_of_driver(driver, finding->device, variables);
    free(driver);
    json_decref(variables);
    return target;
}

static void refuse_output(const char *path, const KernelFile *file)
{
    char *real = real_path(path), *input = real_path(file->name), *folder = parent_folder(path);
    if (!has_file_ending(path, ".cl"))
        die("--out %s: the name of a kernel file must end in .cl", path);
    bool is_input = real && input && equal(real, input);
    for (size_t i = 0; real && i < file->used_path_count; i++)
        is_input |= equal(real, file->used_paths[i]);
    if (is_input)
        die("--out %s is the file that is to be reduced, or a part of it. Choose another name.",
            path);
    make_folders(folder);
    free(real);
    free(input);
    free(folder);
}

/* Returns the exit status, which is 0 where the file can be reduced. */
static int tell_first_look(FirstLook look, const char *detail, const char *case_id)
{
    if (look == IT_SHOWS) {
        say("%s: %s", case_id, detail);
    } else if (look == THE_KERNEL_IS_INVALID) {
        say_styled(STYLE_BAD,
                   "The fault is in the kernel, and the driver is not accused. Oclgrind says:");
        say_lines("    ", detail);
    } else if (look == THE_REFERENCE_FAILS) {
        say_styled(STYLE_BAD, "The reference does not pass %s either, so nothing was reduced: %s",
                   case_id, detail);
    } else if (look == IT_DOES_NOT_SHOW) {
        say_styled(STYLE_BAD, "%s does not fail now, so nothing was reduced: %s", case_id, detail);
    } else {
        complain("%s cannot be run: %s", case_id,
                 stop_is_requested() ? "clcanary was stopped." : detail);
    }
    return look == IT_SHOWS ? 0 : look == IT_CANNOT_BE_RUN ? EXIT_TROUBLE : EXIT_NOT_REDUCED;
}

static void tell_of_mended_race(KernelFile *file, const char *complaint)
{
    say_styled(STYLE_WARNING,
               "The kernel has a race, which its authors should mend. Oclgrind says:");
    say_lines("    ", complaint);
    say("That is not the cause. With barriers that fence both local and global memory, the kernel "
        "is "
        "clean in Oclgrind and fails all the same. That version is reduced.");
    file->about.story = arena_keep(
        &file->arena,
        format("%s%sIts barriers were made to fence both kinds of memory, which ends a race.",
               file->about.story ? file->about.story : "", file->about.story ? " " : ""));
}

static void tell_what_is_lacking(const Oracle *oracle, const char *cvise)
{
    const char *only_safe =
        "so the kernel is not known to be valid. Only tests, outputs, arguments "
        "and functions that are not needed were taken out.";
    if (!oracle->oclgrind.bench.target)
        say("Oclgrind is not installed, %s", only_safe);
    else if (!oracle->is_simulated)
        say("Oclgrind cannot run the kernel, or not in the time given, %s", only_safe);
    else if (oracle->oclgrind.bench.target != strict_oclgrind_target())
        say("Several items of the first kernel write the same value to one place. That is strictly "
            "a race, and the smaller kernel may have more of it.");
    if (!cvise)
        say("C-Vise is not installed, so no expression was simplified.");
    if (!oracle->reference.bench.target)
        say("No second driver has checked the result. --reference names one.");
    if (oracle->oclgrind_differs)
        say("Oclgrind gave other data than the first file expects, so that expectation may be "
            "wrong.");
    if (!may_attempt_again(&oracle->suspect.bench) && !stop_is_requested())
        say("A launch did not end on the GPU, so it was given no more work.");
}

static void reduce_file(Reduction *reduction, KernelFile *file)
{
    size_t lines = count_source_lines(file), tests = file->test_count;
    file->about.control_of = NULL;
    file->is_for_reading = true;
    begin_reduction(reduction, file);
    char *cvise = find_program("cvise"), *problem = reduce(reduction, cvise);
    if (problem)
        complain("%s", problem);
    tell_what_is_lacking(&reduction->oracle, cvise);
    say_styled(STYLE_BOLD, "%s: %zu of %zu lines, and %zu of %zu tests, after %zu candidates.%s",
               reduction->path, count_source_lines(reduction->best), lines,
               reduction->best->test_count, tests, reduction->tried,
               has_time(&reduction->oracle) ? "" : " More --seconds may make it smaller.");
    end_reduction(reduction);
    free(problem);
    free(cvise);
}

static int reduce_finding(json_t *options)
{
    const json_t *words = get(options, "words");
    refuse_extra_words(options, "reduce", 2);
    if (json_array_size(words) < 2 || !get(options, "out"))
        die("'reduce' needs RESULTS, CASE and --out FILE.cl. See 'clcanary reduce --help'.");
    double seconds =
        get(options, "seconds") ? json_number_value(get(options, "seconds")) : DEFAULT_SECONDS;
    Reduction reduction = {
        {.deadline = seconds_now() + seconds}, get_text(options, "out"), .on_progress = show_state};
    const char *case_id = text_of_json(json_array_get(words, 1));
    Finding finding = open_finding(text_of_json(json_array_get(words, 0)), case_id, options);
    KernelFile *file = kernel_file_of(&finding);
    if (file->problem)
        die("%s", file->problem);
    refuse_output(reduction.path, file);

    catch_stop_signals();
    const json_t *settings = get(finding.results, "settings");
    const json_t *named =
        get(options, "reference") ? get(options, "reference") : get(settings, "reference");
    double patience = get(settings, "timeout") ? json_number_value(get(settings, "timeout"))
                                               : DEFAULT_TIMEOUT_SECONDS;
    Target suspect = target_for(get(options, "driver") ? get_text(options, "driver")
                                                       : get_text(finding.device, "library"),
                                &finding);
    Target reference = named ? target_for(text_of_json(named), &finding) : (Target){0};
    Oracle *oracle = &reduction.oracle;
    set_witness(&oracle->suspect, &suspect, patience);
    set_witness(&oracle->reference, named ? &reference : NULL,
                MAX_OF(patience, DEFAULT_TIMEOUT_SECONDS));
    set_witness(&oracle->oclgrind, oclgrind_target(), MAX_OF(MIN_OF(seconds / 3, 60), 5));

    char *detail;
    FirstLook look = take_first_look(oracle, file, &detail);
    bool is_mended = look == THE_KERNEL_IS_INVALID && shows_with_both_fences(oracle, file);
    if (is_mended)
        tell_of_mended_race(file, detail);
    int status = is_mended ? 0 : tell_first_look(look, detail, case_id);
    if (!status)
        reduce_file(&reduction, file);
    close_oracle(oracle);
    forget_oclgrind();
    free(detail);
    free_target(&suspect);
    free_target(&reference);
    free_kernel_file(file);
    close_finding(&finding);
    return status;
}

static const Option options[] = {
    DEVICE_OPTION,
    {"--driver", "driver", OPTION_PATH, false, "D",
     "the failing driver, where it has moved since the run"},
    REFERENCE_OPTION("a driver on which every candidate must pass (that of the run)"),
    {"--seconds", "seconds", OPTION_SECONDS, false, "N", "stop after this long (300)"},
    {"--out", "out", OPTION_PATH, false, "FILE.cl", "always holds the smallest file so far"},
    {0},
};

const Command reduce_command = {
    "reduce",
    "Shrink a kernel file that fails",
    "RESULTS CASE [OPTION]... --out FILE.cl",
    options,
    "A smaller file counts only if it fails in the same way, passes on the reference, and is "
    "clean\n"
    "in Oclgrind. C-Vise simplifies the source further, where it is installed.\n\n"
    "Exit status: 0 the file written shows the finding; 1 the fault is the kernel's, the "
    "reference\n"
    "fails too, or it does not fail now; 2 bad usage or input.\n\n"
    "Example:\n"
    "  clcanary reduce results/new fft_fwd-1 --reference old.icd --seconds 1800 --out small.cl\n",
    reduce_finding,
};
