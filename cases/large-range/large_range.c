#include "harness/harness.h"

static const char question[] =
    "Stack Overflow, on the largest number of work-groups; Intel HD 4000";

enum { REPORTED_GROUP = 360, CHOSEN_GROUPS = 4, SAMPLES = 2 * CHOSEN_GROUPS, FUNCTIONS = 5 };

typedef struct {
    Kernel *kernel;
    Type wide;
    uint64_t side;
} Sampler;

static Sampler build_sampler(Test *t, uint64_t wanted_side)
{
    Type wide = device(t)->limits.address_bits == 32 ? TYPE_UINT : TYPE_ULONG;
    require(t, wide == TYPE_UINT || device(t)->has_int64, "The device has no 64-bit integers.");
    Kernel *kernel = build(t, "sample_groups", label("-D WIDE=%s", type_name(wide)).text);
    return (Sampler){kernel, wide, fitting_side(t, kernel, wanted_side)};
}

static void sample(Test *t, Sampler sampler, uint64_t items, Range offset)
{
    next_part(t);
    Type wide = sampler.wide;
    uint64_t side = sampler.side, last = items / side - 1, start = offset.dims ? offset.size[0] : 0;
    const uint64_t groups[CHOSEN_GROUPS] = {0, MIN_OF(last, ((uint64_t)1 << 31) / side),
                                            MIN_OF(last, ((uint64_t)1 << 32) / side), last};
    void *ids = scratch(t, SAMPLES * type_size(wide));
    Buffer *out = set_output(t, sampler.kernel, 0, wide, (size_t)FUNCTIONS * SAMPLES);
    for (size_t i = 0; i < CHOSEN_GROUPS; i++) {
        set_value(t, sampler.kernel, (unsigned)i + 1, fill(wide, 1, groups[i]));
        store_element(wide, ids, 2 * i, start + groups[i] * side);
        store_element(wide, ids, 2 * i + 1, start + groups[i] * side + side - 1);
    }
    set_value(t, sampler.kernel, CHOSEN_GROUPS + 1, fill(wide, 1, side - 1));
    if (!launch(t, sampler.kernel, (Geometry){RANGE(items), RANGE(side), offset}))
        return;

    const struct {
        const char *name;
        Data expected;
    } functions[FUNCTIONS] = {
        {"get_global_size(0)", fill(wide, SAMPLES, items)},
        {"get_num_groups(0)", fill(wide, SAMPLES, last + 1)},
        {"get_local_size(0)", fill(wide, SAMPLES, side)},
        {"get_global_offset(0)", fill(wide, SAMPLES, start)},
        {"get_global_id(0)", values(wide, SAMPLES, ids)},
    };
    for (size_t i = 0; i < FUNCTIONS; i++)
        expect_data_at(t, functions[i].name, out, i * SAMPLES, functions[i].expected);
    summarize(t, "%s items ran, with the right ids and sizes in the sampled groups.",
              count_label(items).text);
}

/* Each size runs twice, since a driver may compile during a first launch. */
static double estimate_seconds(Test *t, Sampler sampler, uint64_t items)
{
    for (uint64_t trial = (uint64_t)256 * REPORTED_GROUP;; trial *= 8) {
        sample(t, sampler, trial, NULL_RANGE);
        double first = seconds_of_last_launch(t);
        sample(t, sampler, trial, NULL_RANGE);
        double seconds = MIN_OF(first, seconds_of_last_launch(t));
        if (seconds > 0.1 || trial * 32 > items)
            return seconds * (double)items / (double)trial;
    }
}

static void many_groups(Test *t, uint64_t count)
{
    Sampler sampler = build_sampler(t, REPORTED_GROUP);
    observe(t, "group_size", sampler.side);
    Label unit = sampler.side == REPORTED_GROUP
                     ? label("groups")
                     : label("groups of 360 (run as groups of %" PRIu64 ")", sampler.side);
    uint64_t items = searchable_size(t, count, unit.text, REPORTED_GROUP) * REPORTED_GROUP;
    if (items <= largest_device_size(&device(t)->limits) && !is_thorough(t)) {
        double seconds = estimate_seconds(t, sampler, items);
        require(t, seconds < longest_launch_seconds(t),
                "This would take about %.0f s, too long for the deadline or for a GPU's watchdog. "
                "--thorough runs it.",
                seconds);
    }
    judge_by(t, RULE_ND_GLOBAL_LARGE, MAY_BE_ABORTED);
    sample(t, sampler, items, NULL_RANGE);
}

static void below_int32(Test *t)
{
    many_groups(t, 5965232);
}

static void above_int32(Test *t)
{
    many_groups(t, 5965233);
}

static void twenty_million(Test *t)
{
    many_groups(t, 20000000);
}

static void offset_above_uint32(Test *t)
{
    uint64_t offset = searchable_size(t, (uint64_t)1 << 32, "as the offset", 1);
    sample(t, build_sampler(t, 16), 64, RANGE(offset));
}

static void offset_overflows(Test *t)
{
    sample(t, build_sampler(t, 16), 64, RANGE(largest_device_size(&device(t)->limits) - 15));
}

static void beyond_address_bits(Test *t)
{
    require(t, device(t)->limits.address_bits == 32, "Only a 32-bit device has such sizes.");
    sample(t, build_sampler(t, 16), ((uint64_t)1 << 32) + 64, NULL_RANGE);
}

static const Case cases[] = {
    {"large-range/below-int32", .asks = "Are ids and sizes right just below 2^31 items?",
     .story =
         "5,965,232 groups of 360 was the most that worked for the asker. It is the last count "
         "whose total fits an int.",
     .source = question, .rule = RULE_ND_GLOBAL_LARGE, .tags = MAY_STALL | TIMES_ITSELF,
     .control_of = "large-range/above-int32", .run = below_int32},
    {"large-range/above-int32", .asks = "Are ids and sizes right just above 2^31 items?",
     .story =
         "One more group and nothing ran, because the asker's int had overflowed. A driver can "
         "make the same mistake.",
     .source = question, .rule = RULE_ND_GLOBAL_LARGE, .tags = MAY_STALL | TIMES_ITSELF,
     .run = above_int32},
    {"large-range/20-million-groups", .asks = "Are ids and sizes right above 2^32 items?",
     .story = "The asker wanted 20 million groups of 360. Nothing in OpenCL limits the number of "
              "groups.",
     .source = question, .rule = RULE_ND_GLOBAL_LARGE, .tags = MAY_STALL | TIMES_ITSELF,
     .run = twenty_million},
    {"large-range/offset-above-uint32", .asks = "Does an offset of 2^32 reach the ids whole?",
     .story = "The usual way around a huge range is to run it in slices with offsets, which only "
              "works if the offset keeps its upper half.",
     .source = question, .rule = RULE_ND_OFFSET, .run = offset_above_uint32},
    {"large-range/offset-overflows", .asks = "Is an offset refused whose ids would wrap around?",
     .story =
         "A negative int passed as an offset becomes a number just under 2^64. The launch must "
         "be refused, not run with wrapped ids.",
     .source = question, .rule = RULE_ND_OFFSET, .run = offset_overflows},
    {"large-range/beyond-address-bits",
     .asks = "Does a 32-bit device refuse a global size above 2^32?",
     .story = "A 64-bit host can ask for more items than the device's size_t holds. Cutting the "
              "size short would silently drop work.",
     .source = question, .rule = RULE_ND_GLOBAL_RANGE, .tags = MAY_STALL,
     .run = beyond_address_bits},
};
