#include "cli/filling.h"

#include <stdlib.h>

#include "base/terminal.h"
#include "kernel_file/writer.h"
#include "supervisor/reference.h"

/* Returns why not, as a new text, or NULL. */
static char *fill_into(Bench *bench, KernelFile *file, const char *path)
{
    Attempt attempt = fill_outputs(bench, file, FILL_OPEN_OUTPUTS, NULL);
    const Outcome *worst = worst_outcome(&attempt, bench->target->device.version);
    char *folder = parent_folder(path);
    make_folders(folder);
    char *problem = status_of_attempt(bench, &attempt) == STATUS_PASS
                        ? write_kernel_file(file, path)
                        : copy_text(worst->message ? worst->message : "");
    free(folder);
    free_attempt(&attempt);
    return problem;
}

static bool fill_listing(Run *run, Bench *bench, Listing *listing)
{
    const char *path =
        path_in(run, arena_keep(&run->arena, format("filled/%s.cl", listing->about.id)));
    KernelFile *file = read_kernel_file(listing->file, READ_ALL);
    bool is_open = !file->problem && has_open_outputs(file);
    show_progress("Asking the reference for the outputs of %s", listing->about.id);
    /* A run that is resumed has it already. */
    char *problem = is_open && !is_file(path) ? fill_into(bench, file, path) : NULL;
    if (problem && !stop_is_requested())
        complain("%s: the reference gave no outputs, so the open ones are not compared. %s",
                 listing->file, problem);
    else if (is_open && !problem)
        listing->file = arena_keep(&run->arena, real_path(path));
    bool is_done = !problem;
    free(problem);
    free_kernel_file(file);
    return is_done;
}

bool fill_from_reference(Run *run, const Target *reference)
{
    Settings settings = settings_for_cases(run);
    Bench bench = {reference, &settings};
    bool are_all_filled = true;
    for (size_t i = 0; i < run->selection.count; i++)
        if (run->selection.listings[i].is_users)
            are_all_filled &=
                may_attempt_again(&bench) && fill_listing(run, &bench, &run->selection.listings[i]);
    retire_worker(&bench);
    return are_all_filled;
}
