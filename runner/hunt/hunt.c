#include "hunt/hunt.h"

#include <stdlib.h>

#include "hunt/as_file.h"
#include "hunt/follow_up.h"
#include "hunt/generator.h"
#include "hunt/repair.h"
#include "supervisor/threads.h"

/* A build costs PoCL as much as three kernels, and more kernels than this gain little. */
enum { KERNELS_PER_PROGRAM = 8, MOST_FINDINGS = 200 };

/* Of the deadline. A program that takes longer is only a suspect. */
static const double searching_share = 0.25;

typedef struct {
    const HuntPlan *plan;
    uint64_t start; /* from uv_hrtime() */
    uint64_t next_kernel;
    size_t lanes;
    Progress progress;
    uv_mutex_t lock;
} Hunt;

/* One thread's share of a hunt. */
typedef struct {
    Hunt *hunt;
    Settings hurried;
    Bench bench;
    Tester tester;
    Progress news; /* since it last reported */
} Lane;

static double seconds_so_far(const Hunt *hunt)
{
    return (double)(uv_hrtime() - hunt->start) / 1e9;
}

static size_t lane_count(const HuntPlan *plan)
{
    return plan->target->device.is_cpu ? plan->jobs : 1;
}

/* Returns how many kernels the lane has got, from number `first` on. */
static size_t take_kernels(Hunt *hunt, uint64_t *first)
{
    const HuntPlan *plan = hunt->plan;
    uv_mutex_lock(&hunt->lock);
    *first = hunt->next_kernel;
    uint64_t left = !plan->seconds                         ? plan->count - *first
                    : seconds_so_far(hunt) < plan->seconds ? KERNELS_PER_PROGRAM
                                                           : 0;
    size_t count = *hunt->progress.trouble.text || stop_is_requested()
                       ? 0
                       : (size_t)MIN_OF(left, KERNELS_PER_PROGRAM);
    hunt->next_kernel += count;
    uv_mutex_unlock(&hunt->lock);
    return count;
}

static void report_news(Lane *lane)
{
    Hunt *hunt = lane->hunt;
    Progress *progress = &hunt->progress;
    uv_mutex_lock(&hunt->lock);
    progress->kernels += lane->news.kernels;
    progress->failures += lane->news.failures;
    progress->unconfirmed += lane->tester.unconfirmed;
    progress->following_seconds += lane->news.following_seconds;
    progress->left_out += lane->news.left_out;
    progress->seconds = seconds_so_far(hunt);
    if (*lane->tester.trouble.text)
        progress->trouble = lane->tester.trouble;
    else if (lane->bench.has_upset_gpu)
        progress->trouble = label("The GPU did not finish a kernel, so it was given no more.");
    else if (count_findings(hunt->plan->findings, hunt->plan->target->device.id, false) >=
             MOST_FINDINGS)
        progress->trouble =
            label("It has %d findings, which is enough to start on.", MOST_FINDINGS);
    progress->has_failed |= *lane->tester.trouble.text && !lane->tester.is_unfit;
    hunt->plan->on_progress(hunt->plan->listener, progress);
    uv_mutex_unlock(&hunt->lock);
    lane->news = (Progress){0};
    lane->tester.unconfirmed = 0;
}

/* Shrinks its groups where they are too large. Takes over the tree, and gives NULL where it cannot
 * be made to fit. */
static Tree *fitted(const HuntPlan *plan, Tree *tree, uint64_t most_items)
{
    Range group = tree->geometry.local;
    for (unsigned d = group.dims; d-- > 0;)
        while (group.size[d] > 1 &&
               (group.size[d] > plan->limits.max_side[d] || range_volume(group) > most_items))
            group.size[d] /= 2;
    bool is_changed = range_volume(group) != range_volume(tree->geometry.local);
    resize_groups(tree, group);
    if ((!is_changed || repair_tree(tree)) && !(plan->is_embedded && needs_full_profile(tree)))
        return tree;
    free_tree(tree);
    return NULL;
}

typedef struct {
    Tree *trees[KERNELS_PER_PROGRAM];
    uint64_t numbers[KERNELS_PER_PROGRAM];
    size_t count;
} Batch;

static void add_to_batch(Lane *lane, Batch *batch, Tree *tree, uint64_t number, uint64_t most_items)
{
    tree = fitted(lane->hunt->plan, tree, most_items);
    lane->news.left_out += !tree;
    batch->trees[batch->count] = tree;
    batch->numbers[batch->count] = number;
    batch->count += tree != NULL;
}

static void follow_failure(Lane *lane, Tree *tree, uint64_t number, Sighting sighting)
{
    const HuntPlan *plan = lane->hunt->plan;
    report_news(lane);
    Suspect suspect = {tree, number, sighting, lane->hunt->start, plan->seconds};
    uint64_t start = uv_hrtime();
    bool does_fail = follow_up(plan->findings, &lane->tester, &plan->settings, suspect);
    lane->news.following_seconds += (double)(uv_hrtime() - start) / 1e9 / (double)lane_count(plan);
    if (does_fail) {
        lane->news.failures++;
        return;
    }
    /* That a machine is slow is no failure. It gets more time from now on. */
    if (sighting.symptom == SYMPTOM_SILENCE && may_try_on(&lane->tester))
        lane->hurried.timeout = MIN_OF(2 * lane->hurried.timeout, plan->settings.timeout);
    else
        keep_unconfirmed(&lane->tester, &tree, 1);
}

/* A launch that a GPU did not finish is never made again, so it is kept as it is, with its program.
 */
static void keep_upsetting(Lane *lane, const Batch *batch, Sighting *sightings)
{
    Tester *tester = &lane->tester;
    size_t first = (size_t)(tester->tried - batch->trees);
    size_t last = first + MAX_OF(tester->attempt.part_count, 1) - 1;
    keep_unreduced(lane->hunt->plan->findings, tester, batch->numbers[last], sightings[last],
                   lane->hunt->start);
    lane->news.failures++;
    sightings[last].is_finding = false;
}

/* Takes over the batch's trees. A kernel's own limit shows only once it is built, and one that does
 * not fit it runs again in groups of one item, which every device allows. */
static void run_batch(Lane *lane, const Batch *batch)
{
    Sighting sightings[KERNELS_PER_PROGRAM];
    Batch too_large = {0};
    bool was_upset = lane->bench.has_upset_gpu;
    try_kernels(&lane->tester, batch->trees, batch->count, TRY_ALL, sightings);
    for (size_t i = 0; i < batch->count; i++) {
        Symptom symptom = sightings[i].symptom;
        lane->news.kernels += symptom && symptom != SYMPTOM_UNFIT && symptom != SYMPTOM_VANISHED;
    }
    if (lane->bench.has_upset_gpu && !was_upset)
        keep_upsetting(lane, batch, sightings);
    for (size_t i = 0; i < batch->count; i++) {
        Tree *tree = batch->trees[i];
        if (sightings[i].is_finding)
            follow_failure(lane, tree, batch->numbers[i], sightings[i]);
        if (sightings[i].symptom == SYMPTOM_UNFIT && range_volume(tree->geometry.local) > 1) {
            add_to_batch(lane, &too_large, tree, batch->numbers[i], 1);
            continue;
        }
        lane->news.left_out += sightings[i].symptom == SYMPTOM_UNFIT;
        free_tree(tree);
    }
    if (too_large.count)
        run_batch(lane, &too_large);
}

static void run_lane(void *shared)
{
    Hunt *hunt = shared;
    const HuntPlan *plan = hunt->plan;
    uv_mutex_lock(&hunt->lock);
    char *path = format("%s/lane-%zu.cl", plan->scratch_folder, hunt->lanes++);
    uv_mutex_unlock(&hunt->lock);

    Lane lane = {hunt, plan->settings};
    if (plan->target->device.is_cpu) /* ending a launch on a GPU is not for free */
        lane.hurried.timeout *= searching_share;
    lane.bench = (Bench){plan->target, &lane.hurried};
    lane.tester = (Tester){&lane.bench,
                           {{"hunt"}, path, .is_kernel_file = true, .is_users = true},
                           plan->scratch_folder};
    uint64_t first;
    for (size_t count; (count = take_kernels(hunt, &first)) > 0;) {
        Batch batch = {0};
        for (uint64_t number = first; number < first + count; number++)
            add_to_batch(&lane, &batch, generate_kernel(plan->findings->seed, number), number,
                         plan->limits.max_group);
        run_batch(&lane, &batch);
        report_news(&lane);
    }
    retire_worker(&lane.bench);
    free_attempt(&lane.tester.attempt);
    free(path);
}

Progress hunt_on_device(const HuntPlan *plan)
{
    Hunt hunt = {plan, uv_hrtime()};
    uv_mutex_init(&hunt.lock);
    run_on_threads(lane_count(plan), run_lane, &hunt);
    uv_mutex_destroy(&hunt.lock);
    return hunt.progress;
}
