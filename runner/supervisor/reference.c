#include "supervisor/reference.h"

#include <stdlib.h>

#include "base/terminal.h"
#include "kernel_file/outputs.h"
#include "kernel_file/writer.h"
#include "supervisor/drivers.h"

/* Under Rosetta a Mac's CPU has the name of its GPU. */
static int likeness(const json_t *device, const json_t *wanted)
{
    return 2 * json_equal(get(device, "name"), get(wanted, "name")) +
           json_equal(get(device, "type"), get(wanted, "type"));
}

Target target_of_driver(const char *driver, const json_t *wanted, const json_t *variables)
{
    json_t *named = *driver ? json_pack("[o]", json_string_nocheck(driver)) : NULL;
    Discovery discovery = discover(named, variables, DEFAULT_TIMEOUT_SECONDS, 1);
    const json_t *device = NULL;
    FOR_EACH (each, discovery.devices)
        if (!device || likeness(each, wanted) > likeness(device, wanted))
            device = each;
    if (!device)
        die("%s gives no device. %s", *driver ? driver : "OpenCL",
            get_text(json_array_get(discovery.drivers, 0), "message"));
    Target target = target_of(&discovery, device);
    free_discovery(&discovery);
    json_decref(named);
    return target;
}

Listing listing_of_file(const char *path)
{
    return (Listing){{"file"}, path, .is_kernel_file = true, .is_users = true};
}

Parameters ask_for_parameters(Bench *bench, const char *source, const char *options,
                              const char *kernel)
{
    static const Listing listing = {{"parameters"}};
    Inspection inspection = {source, kernel, options, .asks_for_parameters = true};
    Attempt attempt =
        attempt_case(bench, &listing, (Request){.inspection = inspection, .is_probe = true});
    bool has_told = status_of_attempt(bench, &attempt) == STATUS_PASS;
    Parameters parameters =
        has_told ? (Parameters){allocate(attempt.observed.count * sizeof(Parameter) + 1)}
                 : parameters_of(source, kernel);
    for (const Value *told;
         has_told && (told = find_value(attempt.observed, label("%zu", parameters.count).text));)
        parameters.items[parameters.count++] =
            (Parameter){told->text[0] - '0', label("%s", told->text + 2), told->text[1] == '1'};
    free_attempt(&attempt);
    return parameters;
}

static bool is_open(const KernelFile *file, const FileTest *test, const FileArgument *argument)
{
    if (argument->kind != ARGUMENT_BUFFER && argument->kind != ARGUMENT_IMAGE)
        return false;
    Parameters parameters = parameters_of(file->source, test->kernel);
    bool may_be_written = false, is_expected = false;
    for (const FileArgument *each = test->arguments; each < test->arguments + test->argument_count;
         each++) {
        if (root_argument(test, each->index) != argument)
            continue;
        is_expected |= each->is_output;
        may_be_written |=
            each->index < FIRST_NAMED_BUFFER &&
            (each->index >= parameters.count || !parameters.items[each->index].is_only_read);
    }
    free(parameters.items);
    return may_be_written && !is_expected;
}

bool has_open_outputs(const KernelFile *file)
{
    for (const FileTest *test = file->tests; test < file->tests + file->test_count; test++)
        for (size_t i = 0; i < test->argument_count; i++)
            if (is_open(file, test, &test->arguments[i]))
                return true;
    return false;
}

/* Its outputs need not fit its inputs any more, so they are left out. */
static char *write_inputs(const KernelFile *file, const char *path)
{
    KernelFile *copy = borrow_kernel_file(file);
    for (FileTest *test = copy->tests; test < copy->tests + copy->test_count; test++) {
        test->expects_wrong_data = false;
        for (size_t i = test->argument_count; i-- > 0;) {
            FileArgument *argument = &test->arguments[i];
            if (initial_argument(test, argument->index) != argument) {
                remove_file_argument(test, i);
            } else if (argument->is_output) {
                argument->data = sentinel(argument->data.type, argument->data.count);
                argument->is_output = argument->may_vary = false;
            }
        }
    }
    char *problem = write_kernel_file(copy, path);
    free_kernel_file(copy);
    return problem;
}

static void take_outputs(KernelFile *file, size_t number, Filling filling, const char *folder)
{
    FileTest *test = &file->tests[number];
    Latitude latitude = latitude_of(file, test);
    for (size_t i = 0, count = test->argument_count; i < count; i++) {
        FileArgument output = test->arguments[i];
        if (filling == RENEW_ALL_OUTPUTS ? !output.is_output
                                         : !is_open(file, test, &test->arguments[i]))
            continue;
        size_t size;
        const char *path =
            arena_keep(&file->arena, format("%s/%zu-%u", folder, number, output.index));
        const void *bytes = read_bytes(&file->arena, path, &size);
        if (!bytes)
            die("%s cannot be read", path);
        const FileArgument *input = initial_argument(test, output.index);
        void *before = !input->is_output && data_bytes(&input->data) == size
                           ? data_contents(&input->data)
                           : NULL;
        set_contents(&output, bytes, size);
        allow_for_rounding(&output, before, latitude);
        free(before);
        output.is_output = true;
        if (filling == RENEW_ALL_OUTPUTS) {
            test->arguments[i] = output;
            continue;
        }
        output.may_vary = latitude.why_outputs_may_vary || holds_inexact_structs(&output);
        add_file_argument(test, output);
    }
}

Attempt fill_outputs(Bench *bench, KernelFile *file, Filling filling, const char *extra_options)
{
    char *folder = format("%s/outputs", scratch_folder()), *path = format("%s/inputs.cl", folder);
    make_folders(folder);
    Attempt attempt = {0};
    char *problem = write_inputs(file, path);
    Listing listing = listing_of_file(path);
    if (problem)
        attempt.body =
            (Outcome){SYMPTOM_OWN_MISTAKE, .message = arena_keep(&attempt.arena, problem)};
    else
        attempt = attempt_case(bench, &listing,
                               (Request){.outputs_folder = folder,
                                         .is_probe = true,
                                         .is_a_search = true,
                                         .extra_options = extra_options});
    bool has_run = status_of_attempt(bench, &attempt) == STATUS_PASS;
    for (size_t i = 0; has_run && i < attempt.part_count; i++)
        if (attempt.parts[i].outcome.symptom == SYMPTOM_RIGHT)
            take_outputs(file, i, filling, folder);
    remove_tree(folder);
    free(path);
    free(folder);
    return attempt;
}
