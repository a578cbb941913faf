#include "harness/harness.h"

enum { QUICK_LAUNCHES = 40, THOROUGH_LAUNCHES = 1000, MOST_ITEMS = 1 << 15 };
enum { MOST_KINDS = 8, MOST_SHRINKING_TRIALS = 150 };

typedef struct {
    Kernel *kernel;
    Geometry geometry;
} Launch;

typedef struct {
    Launch launch;
    Trial trial;
    unsigned trials_left;
    const KeptTrial *first_sighting;
} Disagreement;

static uint64_t below(uint64_t *state, uint64_t bound)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (*state >> 33) % bound;
}

/* Small sides, of which one may be at or just past a limit. */
static Range draw_group(Test *t, const Kernel *kernel, unsigned dims, bool is_at_a_limit,
                        uint64_t *state)
{
    Range group = {dims, {1, 1, 1}};
    for (unsigned d = 0; d < dims; d++)
        group.size[d] = 1 + below(state, 4);
    if (is_at_a_limit) {
        unsigned d = (unsigned)below(state, dims);
        uint64_t others = range_volume(group) / group.size[d];
        const uint64_t edges[] = {device(t)->limits.max_side[d], kernel->limits.max_group / others,
                                  device(t)->limits.max_group / others};
        uint64_t edge = edges[below(state, COUNT_OF(edges))];
        group.size[d] = MAX_OF(edge, 1) + (below(state, 3) != 0);
    }
    return group;
}

static Geometry draw_geometry(Test *t, const Kernel *kernel, uint64_t *state)
{
    unsigned dims = 1 + (unsigned)below(state, MAX_DIMS);
    /* One twist a launch, so that one broken rule does not excuse the driver from another. */
    enum {
        REMAINDER,
        WRAPPING_OFFSET,
        NO_LOCAL,
        EMPTY,
        PLAIN,
        AT_A_LIMIT,
        TWISTS = 2 * AT_A_LIMIT
    };
    uint64_t twist = below(state, TWISTS);
    Range local = draw_group(t, kernel, dims, twist >= AT_A_LIMIT, state);
    Geometry geometry = {
        local, local, {.dims = twist == WRAPPING_OFFSET || below(state, 2) ? dims : 0}};
    for (unsigned d = 0; d < dims; d++) {
        geometry.global.size[d] *= 1 + below(state, 2);
        geometry.offset.size[d] = below(state, 1000);
    }
    unsigned d = (unsigned)below(state, dims);
    if (twist == REMAINDER)
        geometry.global.size[d]++;
    if (twist == WRAPPING_OFFSET)
        geometry.offset.size[d] =
            largest_device_size(&device(t)->limits) - geometry.global.size[d] / 4;
    if (twist == NO_LOCAL || twist == EMPTY)
        geometry.local = NULL_RANGE;
    if (twist == EMPTY)
        geometry.global.size[d] = 0;
    return geometry;
}

/* Where the specification is loose there is nothing to disagree with. */
static bool has_clear_ruling(Test *t, const Launch *launch)
{
    Ruling ruling = rule_on_launch(&device(t)->limits, &launch->kernel->limits, launch->geometry);
    return ruling.breach_count ? !code_set_has(&ruling.expectation.tolerated, CL_SUCCESS)
                               : range_volume(launch->geometry.global) <= MOST_ITEMS;
}

static void check_launch(Test *t, const void *argument)
{
    const Launch *launch = argument;
    check_ids(t, launch->kernel, launch->geometry, NULL);
}

static bool is_same_kind(Trial a, Trial b)
{
    return a.status == b.status && a.rule == b.rule && a.code == b.code;
}

static bool shrinks_to(Test *t, Disagreement *found, Geometry geometry)
{
    Launch smaller = {found->launch.kernel, geometry};
    if (!found->trials_left || !has_clear_ruling(t, &smaller))
        return false;
    found->trials_left--;
    bool is_kept = is_same_kind(try_part(t, check_launch, &smaller), found->trial);
    if (is_kept)
        found->launch = smaller;
    return is_kept;
}

static Range without_dimension(Range range, unsigned dropped)
{
    for (unsigned d = dropped; d + 1 < range.dims; d++)
        range.size[d] = range.size[d + 1];
    range.dims -= range.dims > 0;
    return range;
}

static bool shrink_dimension(Test *t, Disagreement *found, unsigned d)
{
    const Geometry now = found->launch.geometry;
    if (now.global.dims > 1 &&
        shrinks_to(t, found,
                   (Geometry){without_dimension(now.global, d), without_dimension(now.local, d),
                              without_dimension(now.offset, d)}))
        return true;
    uint64_t global = now.global.size[d], local = range_side(now.local, d);
    for (uint64_t cut = local - 1; cut; cut /= 2) {
        Geometry smaller = now;
        smaller.local.size[d] = local - cut;
        smaller.global.size[d] = global / local * (local - cut) + (global % local != 0);
        if (shrinks_to(t, found, smaller))
            return true;
    }
    for (uint64_t cut = global ? (global - 1) / local : 0; cut; cut /= 2) {
        Geometry smaller = now;
        smaller.global.size[d] -= cut * local;
        if (shrinks_to(t, found, smaller))
            return true;
    }
    return false;
}

static void shrink(Test *t, Disagreement *found)
{
    Geometry *now = &found->launch.geometry;
    if (now->offset.dims)
        shrinks_to(t, found, (Geometry){.global = now->global, .local = now->local});
    for (unsigned d = 0; d < now->global.dims;)
        d = shrink_dimension(t, found, d) ? 0 : d + 1;
}

static void report(Test *t, Disagreement *found)
{
    Label drawn = geometry_label(found->launch.geometry);
    shrink(t, found);
    Label name = label("Seed %" PRIu64 ", shrunk to %s", run_seed(t),
                       geometry_label(found->launch.geometry).text);
    if (is_finding(run_part(t, name.text, check_launch, &found->launch)))
        return;
    /* A fault that comes only at times is still a fault. */
    if (found->first_sighting)
        report_trial(t, label("Seed %" PRIu64 ", once at %s", run_seed(t), drawn.text).text,
                     found->first_sighting);
}

static void sweep(Test *t)
{
    Kernel *kernel = build(t, "record_ids", "");
    observe(t, "seed", run_seed(t));
    Disagreement kinds[MOST_KINDS + 1]; /* and a crash */
    size_t kind_count = 0;
    unsigned launches = 0, wanted = is_thorough(t) ? THOROUGH_LAUNCHES : QUICK_LAUNCHES;
    uint64_t state = run_seed(t);
    for (unsigned draws = 0; launches < wanted && draws < 10 * wanted; draws++) {
        Launch launch = {kernel, draw_geometry(t, kernel, &state)};
        if (!has_clear_ruling(t, &launch))
            continue;
        launches++;
        Trial trial = try_part(t, check_launch, &launch);
        bool is_new = trial.status == STATUS_FAIL && kind_count < MOST_KINDS;
        for (size_t i = 0; i < kind_count; i++)
            is_new &= !is_same_kind(kinds[i].trial, trial);
        if (is_new || trial.status == STATUS_CRASH)
            kinds[kind_count++] =
                (Disagreement){launch, trial, MOST_SHRINKING_TRIALS, keep_trial(t)};
        if (trial.status == STATUS_CRASH) /* its part ends the process, so it must be the last */
            break;
    }

    for (size_t i = 0; i < kind_count; i++)
        report(t, &kinds[i]);
    check_ids(t, kernel, (Geometry){.global = RANGE(1), .local = RANGE(1)}, NULL);
    summarize(t, "The driver agreed with the rules on %u launches.", launches);
}

static const Case cases[] = {
    {"work-group/sweep",
     .asks = "Does the driver agree with the rules on launches that nobody has reported yet?",
     .story = "Each thread found one bad geometry by accident. This draws many, on both sides of "
              "every limit, and shrinks each disagreement to a small one.",
     .source = "No single report: seeded geometries around those of the other work-group cases",
     .rule = RULE_ND_VALID, .run = sweep},
};
