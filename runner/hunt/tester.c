#include "hunt/tester.h"

#include <stdlib.h>
#include <string.h>

#include "base/digest.h"
#include "hunt/as_file.h"
#include "hunt/printer.h"

/* A compiler may leak, and memory must stay flat over hours. */
enum { PROGRAMS_PER_WORKER = 24, MOST_UNCONFIRMED_FILES = 20 };

bool write_trees(Tester *tester, Tree *const *trees, size_t count, Case about, const char *path)
{
    char *complaint = write_file_of_trees(trees, count, about, path);
    bool is_written = !complaint;
    if (complaint)
        tester->trouble = label("%s", complaint);
    free(complaint);
    return is_written;
}

void keep_unconfirmed(Tester *tester, Tree *const *trees, size_t count)
{
    tester->unconfirmed++;
    char *folder = format("%s/unconfirmed", tester->bench->settings->results_folder);
    json_t *names = list_folder(folder);
    char *source = print_tree(trees[0], "");
    char *path = format("%s/%s-%.8s.cl", folder, tester->bench->target->device.id,
                        digest_label(source, strlen(source)).text);
    Case about = {.story = "It failed in a hunt, and not again by itself."};
    if (json_array_size(names) < MOST_UNCONFIRMED_FILES)
        write_trees(tester, trees, count, about, path);
    json_decref(names);
    free(path);
    free(source);
    free(folder);
}

bool may_try_on(const Tester *tester)
{
    return !*tester->trouble.text && may_attempt_again(tester->bench);
}

static void make_attempt(Tester *tester, Manner manner)
{
    Bench *bench = tester->bench;
    if (manner == TRY_APART || bench->history.count >= PROGRAMS_PER_WORKER)
        retire_worker(bench);
    free_attempt(&tester->attempt);
    Request request = {.working_folder = tester->scratch_folder,
                       .is_probe = true,
                       .is_a_search = manner != TRY_ALL};
    tester->attempt = attempt_case(bench, &tester->listing, request);
    const Outcome *worst = worst_outcome(&tester->attempt, bench->target->device.version);
    bool cannot_host = worst->symptom == SYMPTOM_UNFIT && !tester->attempt.part_count;
    if (worst->is_setup_problem || worst->symptom == SYMPTOM_OWN_MISTAKE || cannot_host)
        tester->trouble = label("%s", worst->message);
    tester->is_unfit = cannot_host;
    if (!tester->attempt.earlier_cases && worst->symptom != SYMPTOM_SILENCE)
        tester->first_seconds = (double)tester->attempt.milliseconds / 1000;
}

/* A program that crashes the compiler while both its halves build is still worth keeping. */
static void try_halves(Tester *tester, Tree *const *trees, size_t count, Sighting *sightings)
{
    Sighting whole = sighting_of(tester->bench, &tester->attempt, &tester->attempt.body);
    uint64_t unconfirmed = tester->unconfirmed;
    try_kernels(tester, trees, count / 2, TRY_ALL, sightings);
    try_kernels(tester, trees + count / 2, count - count / 2, TRY_ALL, sightings + count / 2);
    bool is_explained = tester->unconfirmed > unconfirmed || !may_try_on(tester);
    for (size_t i = 0; i < count; i++)
        is_explained |= sightings[i].is_finding;
    if (whole.is_finding && whole.symptom != SYMPTOM_SILENCE && !is_explained)
        keep_unconfirmed(tester, trees, count);
}

void try_kernels(Tester *tester, Tree *const *trees, size_t count, Manner manner,
                 Sighting *sightings)
{
    memset(sightings, 0, count * sizeof *sightings);
    if (!count || !may_try_on(tester) ||
        !write_trees(tester, trees, count, (Case){0}, tester->listing.file))
        return;
    tester->tried = trees;
    tester->tried_count = count;
    make_attempt(tester, manner);
    if (*tester->trouble.text)
        return;
    const Attempt *attempt = &tester->attempt;
    size_t reached = MIN_OF(attempt->part_count, count);
    for (size_t i = 0; i < reached; i++)
        sightings[i] = sighting_of(tester->bench, attempt, &attempt->parts[i].outcome);
    if (!reached && count == 1)
        sightings[0] = sighting_of(tester->bench, attempt, &attempt->body);
    else if (manner == TRY_ALL && reached)
        try_kernels(tester, trees + reached, count - reached, manner, sightings + reached);
    else if (manner == TRY_ALL)
        try_halves(tester, trees, count, sightings);
}
