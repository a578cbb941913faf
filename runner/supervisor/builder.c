#include "supervisor/builder.h"

#include "base/json.h"
#include "model/device.h"

/* Two processes then read each source. After this many, that has cost as much as the library. */
enum { BUILDS_WORTH_A_BUILDER = 12 };

static bool shares_builds_between_workers(const Bench *bench)
{
    const char *platform = get_text(get(bench->device, "platform"), "name");
    return equal(platform, "Portable Computing Language") && is_cpu(bench->device) &&
           !get_flag(bench->settings, "isolate");
}

static json_t *attempt_build(Bench *builder, const Listing *listing, const char *option)
{
    return attempt_case(builder, listing,
                        json_pack("{ss sb}", "extra_options", option, "build_only", 1));
}

void build_ahead(Bench *builder, const Listing *listing, const char *option)
{
    if (!shares_builds_between_workers(builder))
        return;
    json_decref(attempt_build(builder, listing, option));
    builder->history.count = 0; /* a replay would run the whole case, which fails */
}

/* A C case may build many programs, and the builder would stop at the first. */
static bool is_worth_keeping_apart(const Bench *builder, const Listing *listing)
{
    return (listing->path || !find_c_case(listing->id)) &&
           builder->history.count < BUILDS_WORTH_A_BUILDER;
}

static void take_over_worker(Bench *bench, Bench *builder)
{
    retire_worker(bench);
    Bench empty = *bench;
    *bench = *builder;
    *builder = empty;
}

json_t *first_attempt(Bench *bench, Bench *builder, const Listing *listing, History *before)
{
    if (builder->worker && !is_worth_keeping_apart(builder, listing))
        take_over_worker(bench, builder);
    if (builder->worker) {
        *before = builder->history;
        json_t *build = attempt_build(builder, listing, "");
        /* Trouble in the compiler is the case's own outcome, and may not come again. */
        if (status_of(build) > STATUS_PASS && !get_flag(build, "is_reusable"))
            return build;
        json_decref(build);
    }
    *before = bench->history;
    return attempt_case(bench, listing, NULL);
}
