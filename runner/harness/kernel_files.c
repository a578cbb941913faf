#include "harness/kernel_files.h"

#include <stdlib.h>
#include <string.h>

#include "harness/answers.h"
#include "harness/file_arguments.h"
#include "kernel_file/declarations.h"
#include "kernel_file/parser.h"
#include "kernel_file/pattern.h"

typedef struct {
    const KernelFile *file;
    Program *program;
    const FileTest *test;
    Kernel *kernel;
} Job;

static void require_all(Test *t, const char *names, const json_t *offered)
{
    char *cursor = names ? keep(t, copy_text(names)) : NULL;
    for (const char *name; (name = next_word(&cursor)) != NULL;)
        require(t, array_has_text(offered, name), "The file needs %s.", name);
}

static bool has_half_subnormals(Test *t)
{
    return has_extension(t, "cl_khr_fp16") &&
           answer_value(ask_device(t, CL_DEVICE_HALF_FP_CONFIG, TYPE_ULONG, 1), 0).value &
               CL_FP_DENORM;
}

static void require_a_fit_device(Test *t, const KernelFile *file)
{
    const json_t *described = device(t)->description, *platform = get(described, "platform");
    require(t, device(t)->c_version >= file->oldest_c_version, "The file needs OpenCL C %u.%u.",
            file->oldest_c_version / 100, file->oldest_c_version / 10 % 10);
    /* OpenCL C 3.0 made the features of 2.0 optional; this is the one that such files lean on. */
    if (file->oldest_c_version / 100 == 2 && device(t)->limits.version >= 300)
        require_all(t, "__opencl_c_generic_address_space", get(described, "opencl_c_features"));
    require_all(t, file->device_extensions, get(described, "extensions"));
    require_all(t, file->platform_extensions, get(platform, "extensions"));
    require(t, !file->needs_images || device_limit(t, "image_support"),
            "The device has no images.");
    if (device(t)->limits.version >= 300) /* earlier versions list no features */
        require_all(t, file->features, get(described, "opencl_c_features"));
    require(t,
            !file->device_pattern ||
                pattern_matches(file->device_pattern, get_text(described, "name")),
            "The file is for devices that match '%s'.", file->device_pattern);
    require(t,
            !file->platform_pattern ||
                pattern_matches(file->platform_pattern, get_text(platform, "name")),
            "The file is for platforms that match '%s'.", file->platform_pattern);
    require(t, !file->needs_full_profile || !device(t)->is_embedded,
            "The file needs the full profile.");
    require(t, !file->needs_float_subnormals || device_limit(t, "single_fp_config") & CL_FP_DENORM,
            "The file needs float subnormals, which the device may flush to zero.");
    require(t, !file->needs_half_subnormals || has_half_subnormals(t),
            "The file needs half subnormals, which the device lacks.");
}

/* They are met, as the above has shown. As steps they tell a reproducer where it has nothing to
 * check. */
static void record_requirements(Test *t, const KernelFile *file)
{
    char *cursor = file->device_extensions ? keep(t, copy_text(file->device_extensions)) : NULL;
    for (const char *name; (name = next_word(&cursor)) != NULL;)
        assume_number(t, device_lists(t, name), IS_EQUAL_TO, constant(1, ""));
    if (file->needs_images)
        assume_number(t, device_has_images(t), IS_EQUAL_TO, constant(1, ""));
    cursor = file->features && device(t)->limits.version >= 300 ? keep(t, copy_text(file->features))
                                                                : NULL;
    for (const char *name; (name = next_word(&cursor)) != NULL;) {
        Answer features =
            answer_of(t, NULL, CL_DEVICE_OPENCL_C_FEATURES, TYPE_UINT, LONGEST_ANSWER / 4);
        assume_number(t, text_has_word(names_in(t, features, false), name), IS_EQUAL_TO,
                      constant(1, ""));
    }
}

/* Without -cl-std a driver builds the newest OpenCL C 1.x, which is what most programs get. */
static const char *with_version(Test *t, const KernelFile *file, const char *options)
{
    /* No newer than it need be, so that a reproducer also runs on other drivers. */
    unsigned newest_needed = MAX_OF(file->oldest_c_version, 300);
    unsigned version =
        file->oldest_c_version >= 200 ? MIN_OF(device(t)->c_version, newest_needed) : 0;
    if (file->newest_c_version &&
        file->newest_c_version < (version ? version : MIN_OF(device(t)->c_version, 120)))
        version = file->newest_c_version;
    if (version <= 100 || strstr(options, "-cl-std=")) /* 1.0 has no such option */
        return options;
    const json_t *listed = get(device(t)->description, "opencl_c_versions");
    Label name = label("%u.%u", version / 100, version / 10 % 10);
    require(t, !listed || array_has_text(listed, name.text),
            "The device cannot be asked for OpenCL C %s.", name.text);
    return keep(t, format("%s%s-cl-std=CL%s", options, *options ? " " : "", name.text));
}

Program *build_kernel_file(Test *t, const KernelFile *file)
{
    const char *options = with_version(t, file, file->options);
    const char *portable = with_version(t, file, file->portable_options);
    if (file->expects_build_failure)
        expect_of_next_call(
            t, (Expectation){.allowed = CODES(CL_BUILD_PROGRAM_FAILURE, CL_INVALID_BUILD_OPTIONS)});
    return build_source(t, file->source, options, portable);
}

static void build_file(Test *t, const void *argument)
{
    Job *job = (Job *)argument;
    job->program = build_kernel_file(t, job->file);
}

/* Looks for a reason in the file why its program was refused. */
static void excuse_refused_build(Test *t, const KernelFile *file)
{
    for (size_t i = 0; t->reply.log && i < file->missing_include_count; i++) {
        const MissingInclude *include = &file->missing_includes[i];
        if (!strstr(t->reply.log, include->name))
            continue;
        withdraw_outcome(t);
        give_up(t, "%s:%u: the included file '%s' is neither beside it nor in an -I folder",
                include->file, include->line, include->name);
    }
    const DeviceLimits *limits = &device(t)->limits;
    for (size_t i = 0; strstr(file->source, "reqd_work_group_size") && i < file->test_count; i++) {
        Range group = file->tests[i].local;
        if (sides_fit(limits, group) && range_volume(group) <= limits->max_group)
            continue;
        withdraw_outcome(t);
        skip(t, "A kernel requires groups of %s, which do not fit this device.",
             range_label(group).text);
    }
}

static void create_kernel(Test *t, const void *argument)
{
    Job *job = (Job *)argument;
    job->kernel = kernel_of(t, job->program, job->test->kernel);
}

static Kernel *kernel_of_test(Test *t, Job job)
{
    if (run_guarded(t, create_kernel, &job))
        return job.kernel;
    const KernelFile *file = job.file;
    const char *name = job.test->kernel;
    KernelPresence presence = kernel_presence(file->source, file->options, name);
    bool is_users = t->request->path != NULL;
    if (presence == KERNEL_IS_ABSENT ||
        (presence == KERNEL_MAY_EXIST && is_users && t->last_code == CL_INVALID_KERNEL_NAME)) {
        withdraw_outcome(t);
        give_up(t, "%s:%u: the program has no kernel '%s'.%s", file->name, job.test->line, name,
                (char *)keep(t, suggest_kernel(file->source, name)));
    }
    leave(t);
}

/* A launch that is too large here is skipped; one that is invalid anywhere is the file's mistake.
 */
static void vet_launch(Test *t, const Job *job, Kernel *kernel, Geometry geometry)
{
    if (strstr(job->file->source, "reqd_work_group_size"))
        kernel->limits.required = required_group(t, kernel);
    if (strstr(job->file->source, "local"))
        kernel->limits.local_bytes =
            answer_value(ask_kernel(t, kernel, CL_KERNEL_LOCAL_MEM_SIZE, TYPE_ULONG, 1), 0).value;
    Ruling ruling = rule_on_launch(&device(t)->limits, &kernel->limits, geometry);
    for (const Breach *breach = ruling.breaches; breach < ruling.breaches + ruling.breach_count;
         breach++) {
        bool is_mistake = breach->rule == RULE_ND_LOCAL_ZERO ||
                          breach->rule == RULE_ND_REQD_MISMATCH ||
                          (breach->rule == RULE_ND_DIVISIBLE && job->file->oldest_c_version < 200);
        if (is_mistake)
            give_up(t, "%s:%u: the launch is invalid: %s", job->file->name, job->test->line,
                    breach->reason.text);
        require(t, breach->rule == RULE_ND_REQD_NULL, LAUNCH_DOES_NOT_FIT ": %s.",
                breach->reason.text);
    }
}

static void run_launch(Test *t, const void *argument)
{
    const Job *job = argument;
    const FileTest *test = job->test;
    Kernel *kernel = kernel_of_test(t, *job);
    Buffer **objects = bind_file_arguments(t, job->file, test, kernel);
    Geometry geometry = {test->global, test->local, test->offset};
    vet_launch(t, job, kernel, geometry);
    if (!launch(t, kernel, geometry))
        return;
    conclude_right(t, "The kernel ran.");
    const char *folder = t->request->outputs_folder;
    if (folder)
        save_file_outputs(t, test, objects,
                          keep(t, format("%s/%td", folder, test - job->file->tests)));
    else
        check_file_outputs(t, test, objects);
}

void run_file_test(Test *t, const KernelFile *file, Program *program, const FileTest *test)
{
    run_launch(t, &(Job){file, program, test});
}

static void run_launch_that_must_differ(Test *t, const void *job)
{
    Trial trial = try_part(t, run_launch, job);
    if (trial.status == STATUS_FAIL && trial.code == CL_SUCCESS)
        conclude_right(t, "The values differ, as the file expects.");
    else
        run_launch(t, job);
    if (trial.status == STATUS_PASS)
        conclude(t, (Outcome){SYMPTOM_WRONG_DATA,
                              .message = copy_text(
                                  "The values match, though the file has expect_test_fail.")});
}

void run_kernel_file(Test *t, const void *argument)
{
    const KernelFile *file = argument;
    if (file->problem)
        give_up(t, "%s", file->problem);
    judge_by(t, file->about.rule, file->leniency);
    require_a_fit_device(t, file);
    record_requirements(t, file);
    Job job = {file};
    if (!run_guarded(t, build_file, &job)) {
        if (t->outcome.symptom == SYMPTOM_REFUSAL && !t->outcome.is_setup_problem)
            excuse_refused_build(t, file);
        return;
    }
    if (!job.program)
        return;
    if (!file->test_count)
        conclude_right(t, "The program builds.");
    for (size_t i = 0; i < file->test_count; i++) {
        job.test = &file->tests[i];
        /* Such a launch may need those before it, so a reproducer must make them too. */
        t->continues_stretch = job.program->keeps_state;
        run_listed_part(t, job.test->name,
                        job.test->expects_wrong_data ? run_launch_that_must_differ : run_launch,
                        &job, i + 1 == file->test_count);
        if (t->request->is_a_search && t->worst >= STATUS_FAIL)
            return;
    }
}
