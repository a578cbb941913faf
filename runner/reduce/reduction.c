#include "reduce/reduction.h"

#include <stdlib.h>
#include <string.h>

#include "base/digest.h"
#include "base/terminal.h"
#include "kernel_file/outputs.h"
#include "kernel_file/tokens.h"
#include "kernel_file/writer.h"
#include "reduce/tidy.h"

/* Of the time that is left, for the arguments and data that C-Vise's edits have made needless. */
static const double share_after_cvise = 0.1;
static const double seconds_of_a_slow_simulation = 2;

/* Only those that this reduction has made are removed, as other files may share the rest. */
static void remove_stale_data(Reduction *reduction, const char *text, const char *folder,
                              const json_t *names_before)
{
    json_t *names = list_folder(folder);
    FOR_EACH (item, names) {
        const char *name = text_of_json(item);
        if (!glob_matches("data-*.bin", name))
            continue;
        if (strstr(text, name) && !array_has_text(names_before, name))
            json_array_append(reduction->own_data_files, item);
        char *path = path_beside(reduction->path, name);
        if (!strstr(text, name) && array_has_text(reduction->own_data_files, name))
            remove_tree(path);
        free(path);
    }
    json_decref(names);
}

/* What is read back owns all its parts, so the file that the candidate borrows from can go. Returns
 * false where the writer has made an earlier file of it again. */
static bool adopt(Reduction *reduction, const KernelFile *file)
{
    char *folder = parent_folder(reduction->path);
    json_t *names = list_folder(folder);
    char *problem = write_kernel_file(file, reduction->path);
    if (problem)
        die("%s", problem);
    char *text = read_text_or_die(reduction->path, LARGEST_KERNEL_FILE);
    remove_stale_data(reduction, text, folder, names);
    Label digest = digest_label(text, strlen(text));
    bool is_new = !get(reduction->earlier_files, digest.text);
    put(reduction->earlier_files, digest.text, json_true());
    KernelFile *best = read_kernel_file(reduction->path, READ_ALL);
    if (best->problem)
        die("%s", best->problem);
    if (reduction->best) {
        best->source = arena_keep(&best->arena, copy_text(file->source));
        free_kernel_file(reduction->best);
    }
    best->is_for_reading = true;
    reduction->best = best;
    json_decref(names);
    free(folder);
    free(text);
    return is_new;
}

void begin_reduction(Reduction *reduction, const KernelFile *file)
{
    reduction->oracle.is_reducing = true;
    reduction->refused_sources = json_object();
    reduction->earlier_files = json_object();
    reduction->own_data_files = json_array();
    adopt(reduction, file);
}

void end_reduction(Reduction *reduction)
{
    free_kernel_file(reduction->best);
    json_decref(reduction->refused_sources);
    json_decref(reduction->earlier_files);
    json_decref(reduction->own_data_files);
}

size_t count_source_lines(const KernelFile *file)
{
    const char *source = file->source + strspn(file->source, "\n");
    return count_lines(source, source + strlen(source)) - starts_with(source, "#line ");
}

static size_t count_tokens(const char *source)
{
    size_t count = 0;
    for (Token token; (token = next_token(&source)).length;)
        count += !token_is(token, "\n");
    return count;
}

static bool try_candidate(Reduction *reduction, KernelFile *candidate, Edit edit, bool may_adopt)
{
    reduction->tried += has_time(&reduction->oracle);
    bool shows = still_shows(&reduction->oracle, candidate, edit);
    if (shows && may_adopt)
        reduction->taken += adopt(reduction, candidate);
    free_kernel_file(candidate);
    reduction->on_progress(reduction);
    return shows;
}

bool offer(Reduction *reduction, KernelFile *candidate, Edit edit)
{
    size_t taken = reduction->taken;
    if (try_candidate(reduction, candidate, edit, true))
        json_object_clear(reduction->refused_sources);
    return reduction->taken > taken;
}

bool offer_source(Reduction *reduction, const char *source, Edit edit)
{
    char *tidied = tidy_source(source);
    Label digest = digest_label(tidied, strlen(tidied));
    bool shows = equal(tidied, reduction->best->source);
    if (shows || get(reduction->refused_sources, digest.text)) {
        free(tidied);
        return shows;
    }
    KernelFile *candidate = borrow_kernel_file(reduction->best);
    candidate->source = arena_keep(&candidate->arena, tidied);
    shows = try_candidate(reduction, candidate, edit,
                          count_tokens(tidied) <= count_tokens(reduction->best->source));
    if (!shows)
        put(reduction->refused_sources, digest.text, json_true());
    return shows;
}

/* Returns whether it achieved anything. */
static bool edit_once(Reduction *reduction)
{
    size_t taken = reduction->taken;
    remove_tests_and_outputs(reduction);
    remove_unused_functions(reduction);
    if (reduction->oracle.oclgrind.bench.target)
        shrink_work(reduction);
    if (reduction->oracle.is_simulated) {
        shrink_data(reduction);
        shorten_tables(reduction);
        remove_statements(reduction);
        remove_unused_functions(reduction);
    }
    remove_unused_arguments(reduction);
    return reduction->taken > taken && has_time(&reduction->oracle);
}

char *reduce(Reduction *reduction, const char *cvise)
{
    Oracle *oracle = &reduction->oracle;
    /* Every candidate pays for the whole launch, so a long one is shortened before all else. */
    if (oracle->simulated_seconds > seconds_of_a_slow_simulation &&
        reduction->best->test_count == 1)
        shrink_work(reduction);
    while (edit_once(reduction))
        continue;
    if (!cvise || !oracle->is_simulated || !has_time(oracle))
        return NULL;
    double deadline = oracle->deadline;
    oracle->deadline -= share_after_cvise * (deadline - seconds_now());
    char *problem = run_cvise(reduction, cvise);
    oracle->deadline = deadline;
    while (edit_once(reduction))
        continue;
    return problem;
}
