/* Runs a parsed kernel file through the harness. */
#include <string.h>

#include "harness/test.h"
#include "kernel_file/parser.h"
#include "kernel_file/pattern.h"

typedef struct {
    const KernelFile *file;
    Program *program;
    const FileTest *test;
} Job;

static void require_all(Test *t, const char *names, const json_t *offered)
{
    char *cursor = names ? keep(t, copy_text(names)) : NULL;
    for (const char *name; (name = next_word(&cursor)) != NULL;)
        require(t, array_has_text(offered, name), "The file needs %s.", name);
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
}

/* Without -cl-std a driver builds the newest OpenCL C 1.x, which is what most programs get. */
static const char *build_options(Test *t, const KernelFile *file)
{
    unsigned version = file->oldest_c_version >= 200 ? device(t)->c_version : 0;
    if (file->newest_c_version &&
        file->newest_c_version < (version ? version : MIN_OF(device(t)->c_version, 120)))
        version = file->newest_c_version;
    if (version <= 100 || strstr(file->options, "-cl-std=")) /* 1.0 has no such option */
        return file->options;
    const json_t *listed = get(device(t)->description, "opencl_c_versions");
    Label name = label("%u.%u", version / 100, version / 10 % 10);
    require(t, !listed || array_has_text(listed, name.text),
            "The device cannot be asked for OpenCL C %s.", name.text);
    return keep(t, format("%s%s-cl-std=CL%s", file->options, *file->options ? " " : "", name.text));
}

static const FileArgument *find_argument(const FileTest *test, unsigned index, bool is_output)
{
    for (size_t i = 0; i < test->argument_count; i++)
        if (test->arguments[i].index == index && test->arguments[i].is_output == is_output)
            return &test->arguments[i];
    return NULL;
}

/* Returns the object that was bound, where the argument has one. */
static Buffer *bind(Test *t, Kernel *kernel, const FileArgument *argument, bool is_read_back)
{
    Data data =
        argument->is_output ? sentinel(argument->data.type, argument->data.count) : argument->data;
    Buffer *object = NULL;
    if (argument->kind == ARGUMENT_VALUE)
        set_value(t, kernel, argument->index, data);
    else if (argument->kind == ARGUMENT_NULL_BUFFER)
        set_local(t, kernel, argument->index, data_bytes(&data));
    else if (argument->kind == ARGUMENT_SAMPLER)
        object = sampler(t, argument->is_normalized, argument->addressing, argument->filter);
    else if (argument->kind == ARGUMENT_IMAGE)
        object = image_with_flags(t, argument->format, argument->width, argument->height, data,
                                  is_read_back ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY);
    else
        object = buffer(t, data);
    if (object)
        set_buffer(t, kernel, argument->index, object);
    return object;
}

static Buffer **bind_all(Test *t, const Job *job, Kernel *kernel, size_t count)
{
    const FileTest *test = job->test;
    for (size_t i = 0; i < test->argument_count; i++)
        if (test->arguments[i].index >= count)
            give_up(t, "%s:%u: %s has no argument %u", job->file->name, test->arguments[i].line,
                    test->kernel, test->arguments[i].index);
    Buffer **objects = scratch(t, count * sizeof *objects);
    for (unsigned index = 0; index < count; index++) {
        const FileArgument *in = find_argument(test, index, false),
                           *out = find_argument(test, index, true);
        if (!in && !out)
            give_up(t, "%s:%u: this test does not give argument %u of %s", job->file->name,
                    test->line, index, test->kernel);
        objects[index] = bind(t, kernel, in ? in : out, out != NULL);
    }
    return objects;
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
        require(t, breach->rule == RULE_ND_REQD_NULL, "The launch does not fit this device: %s.",
                breach->reason.text);
    }
}

static void run_launch(Test *t, const void *argument)
{
    const Job *job = argument;
    const FileTest *test = job->test;
    Kernel *kernel = kernel_of(t, job->program, test->kernel);
    size_t count =
        (size_t)answer_value(ask_kernel(t, kernel, CL_KERNEL_NUM_ARGS, TYPE_UINT, 1), 0).value;
    Buffer **objects = bind_all(t, job, kernel, MIN_OF(count, UINT16_MAX));
    Geometry geometry = {test->global, test->local, test->offset};
    vet_launch(t, job, kernel, geometry);
    if (!launch(t, kernel, geometry))
        return;
    conclude_right(t, "The kernel ran.");
    for (size_t i = 0; i < test->argument_count; i++) {
        const FileArgument *out = &test->arguments[i];
        if (out->is_output && objects[out->index])
            expect_data(t, label("Argument %u", out->index).text, objects[out->index], out->data);
    }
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
    const char *options = build_options(t, file);
    if (file->expects_build_failure)
        expect_of_next_call(
            t, (Expectation){.allowed = CODES(CL_BUILD_PROGRAM_FAILURE, CL_INVALID_BUILD_OPTIONS)});
    Job job = {file, build_source(t, file->source, options, NULL), NULL};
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
    }
}
