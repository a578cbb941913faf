/* Runs the kernels lanes_*.cl. See cases/kernels/lanes_frame.cl. */
#pragma once

#include <string.h>

#include "extensions.h"

#define REQUIRED_SIZE_EXTENSION "cl_intel_required_subgroup_size"

enum { MOST_LISTED_SIZES = 8192, SEED_COUNT = 2048, SPARE_COUNT = 32768 };

typedef struct {
    const char *name;
    const char *file, *extension; /* NULL for what all sub-groups have */
    const char *type;             /* NULL for int */
    const char *options;
    Range group;
    uint64_t last_group; /* where it is smaller than the others */
    unsigned required;   /* the sub-group size, or 0 for the driver's choice */
    bool may_go_without; /* on a device that cannot be told a size */
    bool counts_heads, is_for_thorough;
} LaneTrial;

/* Skips unless kernels have sub-groups. Returns the option to build with. */
static inline const char *require_sub_groups(Test *t)
{
    if (device(t)->limits.version >= 300 && has_feature(t, "__opencl_c_subgroups")) {
        const char *language = require_feature(t, "__opencl_c_subgroups");
        require_that(t, device_number(t, CL_DEVICE_MAX_NUM_SUB_GROUPS, TYPE_UINT),
                     "The device has no sub-groups.");
        return language;
    }
    bool is_of_khronos = has_extension(t, "cl_khr_subgroups") && device(t)->c_version >= 200;
    require(t, is_of_khronos || has_extension(t, "cl_intel_subgroups"),
            "The device has no sub-groups.");
    require_extension(t, is_of_khronos ? "cl_khr_subgroups" : "cl_intel_subgroups");
    return is_of_khronos ? require_feature(t, NULL) : "";
}

static inline Answer listed_sizes(Test *t)
{
    require_extension(t, REQUIRED_SIZE_EXTENSION);
    return ask_device(t, CL_DEVICE_SUB_GROUP_SIZES_INTEL, TYPE_SIZE, MOST_LISTED_SIZES);
}

/* A reproducer looks at the first ten entries, and where this device has the size. */
static inline Number lists_size(Test *t, unsigned size)
{
    Answer sizes = listed_sizes(t);
    Number found = with_operand(t, answer_value(sizes, 0), "==", size);
    for (size_t i = 1; i < MOST_LISTED_SIZES; i++)
        if (i < 10 || (!found.value && answer_value(sizes, i).value == size))
            found = combined(t, found, "|", with_operand(t, answer_value(sizes, i), "==", size));
    return called(found, "the device lists sub-groups of %u", size);
}

/* Skips where the device lacks the type. */
static inline Label options_for_type(Test *t, const char *type)
{
    static const char *const scalars[][2] = {
        {"char", "-D LOWEST=CHAR_MIN -D HIGHEST=CHAR_MAX"},
        {"uchar", "-D LOWEST=0 -D HIGHEST=UCHAR_MAX"},
        {"short", "-D LOWEST=SHRT_MIN -D HIGHEST=SHRT_MAX"},
        {"ushort", "-D LOWEST=0 -D HIGHEST=USHRT_MAX"},
        {"int", "-D LOWEST=INT_MIN -D HIGHEST=INT_MAX"},
        {"uint", "-D LOWEST=0 -D HIGHEST=UINT_MAX"},
        {"long", "-D LOWEST=LONG_MIN -D HIGHEST=LONG_MAX -D IS_LONG"},
        {"ulong", "-D LOWEST=0 -D HIGHEST=ULONG_MAX -D IS_LONG"},
    };
    require(t, !strstr(type, "long") || device(t)->has_int64, "The device has no 64-bit integers.");
    if (starts_with(type, "half") || starts_with(type, "double"))
        require_extension(t, *type == 'h' ? "cl_khr_fp16" : "cl_khr_fp64");
    const char *width = strpbrk(type, "123456789");
    if (width)
        return label("-D T=%s -D WIDTH=%s", type, width);
    for (size_t i = 0; i < COUNT_OF(scalars); i++)
        if (equal(scalars[i][0], type))
            return label("-D T=%s %s", type, scalars[i][1]);
    return label("-D T=%s -D LOWEST=-INFINITY -D HIGHEST=INFINITY -D IS_REAL", type);
}

static inline const char *source_of_trial(Test *t, const LaneTrial *trial)
{
    return keep(t, format("%s%s", kernel_source(t, "lanes_frame"), kernel_source(t, trial->file)));
}

static inline Program *build_for_trial(Test *t, const LaneTrial *trial)
{
    const char *language = require_sub_groups(t);
    if (trial->extension)
        require_extension(t, trial->extension);
    Label type = options_for_type(t, trial->type ? trial->type : "int"), size = {""};
    if (trial->required && (!trial->may_go_without || has_extension(t, REQUIRED_SIZE_EXTENSION))) {
        require_that(t, lists_size(t, trial->required), "The device has no sub-groups of %u.",
                     trial->required);
        size = label(" -D REQUIRED=%u", trial->required);
        /* The extension lets any kernel fail to build for a size, even for a listed one. */
        expect_of_next_call(t, (Expectation){CODES(CL_SUCCESS, CL_BUILD_PROGRAM_FAILURE)});
    }
    char *options = keep(t, format("%s %s%s%s %s", language, type.text, size.text,
                                   trial->counts_heads ? " -D COUNTS_HEADS" : "",
                                   trial->options ? trial->options : ""));
    Program *program = build_source(t, source_of_trial(t, trial), trim(options), NULL);
    require(t, program, "The kernel does not build for sub-groups of %u.", trial->required);
    return program;
}

typedef struct {
    Buffer *wrong_lines, *spare;
    size_t items;
} LaneResults;

/* Launches two groups, side by side. */
static inline LaneResults launch_lanes(Test *t, Kernel *kernel, Range group, uint64_t last_group)
{
    require(t, group_fits(t, kernel, group), "The kernel has no groups of %s.",
            range_label(group).text);
    require(t, !last_group || kernel->limits.is_non_uniform, "All groups must be of one size.");
    Range global = group;
    global.size[0] += last_group ? last_group : group.size[0];
    LaneResults results = {.items = (size_t)range_volume(global)};
    results.wrong_lines = set_output(t, kernel, 0, TYPE_UINT, results.items);
    set_buffer(t, kernel, 1, buffer(t, random_data(TYPE_UINT, SEED_COUNT, 1, UINT32_MAX)));
    results.spare = buffer(t, fill(TYPE_UINT, SPARE_COUNT, 0));
    set_buffer(t, kernel, 2, results.spare);
    launch(t, kernel, (Geometry){.global = global, .local = group});
    return results;
}

/* Quotes the first check that any item failed. */
static inline const char *describe_lines(Test *t, const char *source, LaneResults results)
{
    uint64_t first = UINT64_MAX;
    for (size_t i = 0; i < results.items; i++) {
        uint64_t line = peek(t, results.wrong_lines, TYPE_UINT, i);
        first = line ? MIN_OF(first, line) : first;
    }
    for (uint64_t line = 1; source && line < first; line++)
        source = strchr(source, '\n') ? strchr(source, '\n') + 1 : NULL;
    if (!source)
        return "Each item's first wrong line";
    source += strspn(source, " ");
    return keep(t, format("Each item's first wrong line, such as `%.*s`",
                          (int)strcspn(source, ";\n"), source));
}

static inline void try_lanes(Test *t, const void *argument)
{
    const LaneTrial *trial = argument;
    Kernel *kernel = kernel_of(t, build_for_trial(t, trial), "try_lanes");
    LaneResults results = launch_lanes(t, kernel, trial->group, trial->last_group);
    expect_data(t, describe_lines(t, source_of_trial(t, trial), results), results.wrong_lines,
                fill(TYPE_UINT, results.items, 0));
}

#define run_lane_trials(t, trials) run_listed_trials(t, trials, COUNT_OF(trials))
static inline void run_listed_trials(Test *t, const LaneTrial *trials, size_t count)
{
    require_sub_groups(t);
    for (size_t i = 0; i < count; i++)
        if (!trials[i].is_for_thorough || is_thorough(t))
            run_part(t, trials[i].name, try_lanes, &trials[i]);
}

/* clang-format off */
/* The groups of most trials: of whole sub-groups on most devices, and with a short last one. */
#define WHOLE .group = {1, {64}}
#define SHORT_LAST .group = {1, {21}}, .required = 8, .may_go_without = true, .counts_heads = true
#define DIVERGENT WHOLE, .options = "-D IS_DIVERGENT"
#define THOROUGH .is_for_thorough = true
/* clang-format on */
