#include <stdlib.h>
#include <string.h>

#include "base/suggest.h"
#include "base/terminal.h"
#include "cli/commands.h"
#include "explain/clinfo.h"
#include "explain/code_causes.h"
#include "explain/diagnosis.h"
#include "explain/printing.h"
#include "explain/sizes.h"
#include "explain/topics.h"
#include "kernel_file/declarations.h"
#include "kernel_file/kernel_file.h"
#include "known/entries.h"
#include "model/device.h"
#include "record/host.h"
#include "record/results_file.h"
#include "supervisor/bench.h"

typedef struct {
    const json_t *options;
    Geometry geometry;
    Arena arena;
    Inspection inspection; /* without a source where there is no --kernel */
    Discovery discovery;
    json_t *source; /* an object with `devices` and `host`: a result file, or this machine */
    KnownIssues known_issues;
} Question;

static Range range_option(const json_t *options, const char *key, unsigned dims)
{
    Range range = NULL_RANGE;
    Label problem = get(options, key) ? parse_sizes(get_text(options, key), &range) : (Label){""};
    if (*problem.text)
        die("--%s '%s': %s", key, get_text(options, key), problem.text);
    if (dims && range.dims && range.dims != dims)
        die("--%s has %u numbers and --global has %u. A launch needs one for each dimension.", key,
            range.dims, dims);
    return range;
}

static LocalArgument parse_local_argument(const char *given)
{
    Label text = label("%s", given);
    char *bytes_text = text.text;
    uint64_t index, bytes;
    if (!parse_count(next_field(&bytes_text, "=:"), &index) || index > UINT32_MAX || !bytes_text ||
        !parse_count(bytes_text, &bytes))
        die("--local-arg takes INDEX=BYTES, as in 2=4096, not '%s'", given);
    return (LocalArgument){(unsigned)index, bytes};
}

static const char *chosen_kernel(const json_t *options, const char *source, Arena *arena)
{
    if (get(options, "name"))
        return get_text(options, "name");
    json_t *names = kernel_names_in(source);
    if (json_array_size(names) != 1)
        die("%s: choose a kernel with --name. The kernels found are: %s",
            get_text(options, "kernel"), trim(json_line(names)));
    const char *only = kept_text(arena, json_array_get(names, 0));
    json_decref(names);
    return only;
}

static Inspection inspection_from(const json_t *options, Arena *arena)
{
    const char *path = get_text(options, "kernel");
    const json_t *given = get(options, "local_arguments");
    if (!*path && (get(options, "name") || given))
        die("--name and --local-arg need --kernel. Without one, give the total as --local-bytes.");
    if (!*path)
        return (Inspection){0};
    if (get(options, "from"))
        die("a kernel cannot be built on a device in a result file. Give --kernel-limit and "
            "--local-bytes instead.");
    const char *source = arena_keep(arena, read_text_or_die(path, LARGEST_KERNEL_FILE));
    Inspection inspection = {
        source, chosen_kernel(options, source, arena), get_text(options, "options"),
        arena_keep(arena, allocate(json_array_size(given) * sizeof(LocalArgument))),
        json_array_size(given)};
    FOR_EACH (item, given)
        inspection.local_arguments[item_index] = parse_local_argument(text_of_json(item));
    return inspection;
}

static uint64_t observed_number(const Attempt *attempt, const char *key)
{
    const Value *value = find_value(attempt->observed, key);
    return !value ? 0 : value->kind == VALUE_TEXT ? strtoull(value->text, NULL, 10) : value->number;
}

static void take_limits(const Inspection *inspection, const Attempt *attempt, KernelLimits *kernel)
{
    uint64_t argument_bytes = 0; /* some drivers leave them out of their own count */
    for (size_t i = 0; i < inspection->local_argument_count; i++)
        argument_bytes += inspection->local_arguments[i].bytes;
    kernel->max_group = observed_number(attempt, "kernel_group_limit");
    kernel->local_bytes = MAX_OF(observed_number(attempt, "local_bytes"), argument_bytes);
    const Value *required = find_value(attempt->observed, "required_size");
    if (required)
        parse_sizes(required->text, &kernel->required);
}

/* Fills in the real limits. Returns NULL, or {problem, build_log} where they cannot be had. */
static json_t *measure_kernel(const Question *question, const json_t *device, KernelLimits *kernel)
{
    Target target = target_of(&question->discovery, device);
    Bench bench = {&target, &(Settings){.timeout = 3 * DEFAULT_TIMEOUT_SECONDS}};
    Attempt attempt = attempt_apart(&bench, &(Listing){.about.id = "explain"},
                                    (Request){.inspection = question->inspection});
    json_t *trouble = NULL;
    if (status_of_attempt(&bench, &attempt) == STATUS_PASS) {
        take_limits(&question->inspection, &attempt, kernel);
    } else {
        const CallStep *build = find_call(&attempt, "clBuildProgram");
        trouble = json_pack("{so so}", "problem", json_text(attempt.body.message), "build_log",
                            json_text(build && build->reply.log ? build->reply.log : ""));
    }
    free_attempt(&attempt);
    free_target(&target);
    return trouble;
}

static json_t *answer_for_device(const Question *question, const json_t *device)
{
    const json_t *options = question->options;
    const char *build_options = get_text(options, "options");
    KernelLimits kernel = {
        .max_group = device_limits_from_json(device).max_group,
        .required = with_three_sides(range_option(options, "required", 0)),
        .is_non_uniform = allows_non_uniform_groups(device, build_options),
        .has_uniform_option = has_word(build_options, "-cl-uniform-work-group-size"),
    };
    if (!kernel.max_group)
        die("%s: the device %s has no 'limits.max_work_group_size'",
            get(options, "from") ? get_text(options, "from") : "this machine",
            get_text(device, "id"));
    json_t *trouble =
        question->inspection.source ? measure_kernel(question, device, &kernel) : NULL;
    if (get(options, "kernel_limit"))
        kernel.max_group = get_count(options, "kernel_limit");
    if (get(options, "local_bytes"))
        kernel.local_bytes = get_count(options, "local_bytes");

    json_t *answer = json_pack(
        "{ss ss so sb}", "id", get_text(device, "id"), "name", get_text(device, "name"), "title",
        json_text(device_label(device).text), "first_listed", get_flag(device, "first_listed"));
    json_object_update_new(answer,
                           diagnose(device, &kernel, question->geometry,
                                    get(question->source, "host"), &question->known_issues));
    if (trouble) {
        json_object_update_new(answer, trouble);
        put(answer, "valid", json_false());
    } else if (question->inspection.source) {
        put(answer, "kernel",
            json_pack("{so so so}", "group_limit", json_count(kernel.max_group), "local_bytes",
                      json_count(kernel.local_bytes), "required_size",
                      range_json(kernel.required)));
    }
    return answer;
}

static void add_closing_hints(const Question *question, const json_t *answers, json_t *hints)
{
    const json_t *refusing_first = NULL, *accepting = NULL;
    FOR_EACH (answer, answers) {
        if (get_flag(answer, "valid"))
            accepting = answer;
        else if (get_flag(answer, "first_listed"))
            refusing_first = answer;
    }
    if (refusing_first && accepting)
        json_array_append_new(
            hints,
            json_sprintf("The launch is valid on %s but not on %s, the first device of the first "
                         "platform. Check which device your program opens.",
                         get_text(accepting, "name"), get_text(refusing_first, "name")));
    if (!question->inspection.source && !get(question->options, "kernel_limit") &&
        question->geometry.local.dims)
        json_array_append_new(
            hints, json_string("Your kernel's own group limit may be lower than the device's. "
                               "--kernel FILE or --kernel-limit N takes it into account."));
}

static int answer_question(const Question *question)
{
    json_t *devices = chosen_devices(get(question->source, "devices"), question->options);
    json_t *answers = json_array(), *hints = general_hints(question->geometry);
    int status = EXIT_NOTHING_NEW;
    FOR_EACH (device, devices) {
        json_t *answer = answer_for_device(question, device);
        json_array_append_new(answers, answer);
        int verdict = get(answer, "problem") ? EXIT_TROUBLE : !get_flag(answer, "valid");
        status = MAX_OF(status, verdict);
    }
    add_closing_hints(question, answers, hints);
    json_t *all = json_pack("{so so}", "devices", answers, "hints", hints);
    (get_flag(question->options, "json") ? print_json : print_diagnoses)(all);
    json_decref(all);
    json_decref(devices);
    return status;
}

/* A paste may be cut short, and a limit that is missing must not pass for 0. */
static void refuse_partial_device(const char *path, const json_t *device, const json_t *options)
{
    const json_t *limits = get(device, "limits");
    const char *missing =
        !get(limits, "max_work_group_size")                              ? "Max work group size"
        : json_array_size(get(limits, "max_work_item_sizes")) < MAX_DIMS ? "Max work item sizes"
        : get(options, "local_bytes") && !get(limits, "local_mem_size")  ? "Local memory size"
                                                                         : NULL;
    if (missing)
        die("%s: the line '%s' is missing for the device %s %s. Ask for the whole output of "
            "clinfo.",
            path, missing, get_text(device, "id"), get_text(device, "name"));
}

/* Results, or else what clinfo has printed. */
static json_t *read_devices(const char *path, const json_t *options)
{
    bool may_be_text =
        !is_folder(path) && !has_file_ending(path, ".json") && !has_file_ending(path, ".jsonl");
    char *text = may_be_text ? read_text_or_die(path, 1024 * MEBIBYTE) : NULL;
    json_t *source = !text || *trim(text) == '{'
                         ? read_results(path)
                         : json_pack("{so s{}}", "devices", devices_in_clinfo(text), "host");
    if (!get(source, "format") && !json_array_size(get(source, "devices")))
        die("%s: it is neither a result file nor the output of clinfo.", path);
    json_t *chosen = get(source, "format") ? NULL : chosen_devices(get(source, "devices"), options);
    FOR_EACH (device, chosen)
        refuse_partial_device(path, device, options);
    json_decref(chosen);
    free(text);
    return source;
}

static int explain_launch(const json_t *options)
{
    Range global = range_option(options, "global", 0);
    if (!global.dims)
        die("'explain' needs --global, or an error code such as -54. See 'clcanary explain "
            "--help'.");
    Question question = {options,
                         {global, range_option(options, "local", global.dims),
                          range_option(options, "offset", global.dims)}};
    question.inspection = inspection_from(options, &question.arena);
    question.known_issues = load_known_issues(get(options, "known_issues"));
    if (get(options, "from")) {
        question.source = read_devices(get_text(options, "from"), options);
    } else {
        question.discovery = discover_for(options, NULL);
        question.source =
            json_pack("{sO so}", "devices", question.discovery.devices, "host", describe_host());
    }
    int status = EXIT_NO_DEVICE;
    if (json_array_size(get(question.source, "devices")))
        status = answer_question(&question);
    else if (get(options, "from"))
        complain("%s lists no device.", get_text(options, "from"));
    else
        explain_lack_of_devices(&question.discovery);
    free_discovery(&question.discovery);
    arena_free(&question.arena);
    json_decref(question.source);
    free_known_issues(&question.known_issues);
    return status;
}

static json_t *about_topic(const char *word, const json_t *options)
{
    KnownIssues known_issues = load_known_issues(get(options, "known_issues"));
    json_t *answer = strchr(word, '/') ? about_case(word, &known_issues) : about_rule(word);
    free_known_issues(&known_issues);
    if (answer)
        return answer;
    if (parse_count(word + (*word == '-'), &(uint64_t){0}))
        die("OpenCL defines no error code %s; it may be a vendor's own.", word);
    json_t *names = code_names();
    json_array_extend(names, topic_ids());
    die("'%s' is no OpenCL error code, case or rule.%s", word, did_you_mean(word, names));
}

static int explain(json_t *options)
{
    const json_t *word = json_array_get(get(options, "words"), 0);
    refuse_extra_words(options, "explain", get(options, "global") ? 0 : 1);
    if (!word)
        return explain_launch(options);
    int code;
    bool is_code = find_code(text_of_json(word), &code);
    json_t *answer = is_code ? causes_of_code(code) : about_topic(text_of_json(word), options);
    (get_flag(options, "json") ? print_json : is_code ? print_causes : print_topic)(answer);
    json_decref(answer);
    return EXIT_NOTHING_NEW;
}

static const Option options[] = {
    {"--global", "global", OPTION_TEXT, false, "SIZES", "the global size: 558,328 or 558x328"},
    {"--local", "local", OPTION_TEXT, false, "SIZES", "the local size; leave it out for NULL"},
    {"--offset", "offset", OPTION_TEXT, false, "SIZES", "the global offset"},
    {"--kernel", "kernel", OPTION_PATH, false, "FILE",
     "build this source for its real limits; it never runs"},
    {"--name", "name", OPTION_TEXT, false, "KERNEL", "which kernel, where the file has several"},
    {"--options", "options", OPTION_TEXT, false, "TEXT",
     "its build options, as in '-cl-std=CL2.0'"},
    {"--local-arg", "local_arguments", OPTION_TEXT, true, "I=BYTES",
     "the size of its local argument number I"},
    {"--from", "from", OPTION_PATH, false, "FILE",
     "use the devices in results, or in the output of clinfo"},
    {"--kernel-limit", "kernel_limit", OPTION_COUNT, false, "N",
     "the kernel's CL_KERNEL_WORK_GROUP_SIZE"},
    {"--local-bytes", "local_bytes", OPTION_COUNT, false, "N", "the kernel's local memory"},
    {"--required", "required", OPTION_TEXT, false, "SIZES", "the kernel's reqd_work_group_size"},
    DRIVER_OPTION,
    DEVICE_OPTION,
    KNOWN_ISSUES_OPTION,
    JSON_OPTION,
    {0},
};

const Command explain_command = {
    "explain",
    "Say why a launch is invalid, or what an error code, a case or a rule means",
    "--global SIZES [--local SIZES] [OPTION]... | CODE | CASE | RULE",
    options,
    "Exit status: 0 valid on every device; 1 invalid on one; 2 bad usage, or a kernel that does\n"
    "not build; 3 no device.\n\n"
    "Examples:\n"
    "  clcanary explain --global 558,328 --local 4,4\n"
    "  clcanary explain --global 64x64 --local 32x32 --kernel matmul.cl --options '-D TILE=32'\n"
    "  clcanary explain --global 256 --local 256 --from their-results.json --kernel-limit 128\n"
    "  clcanary explain --global 1024 --local 512 --from their-clinfo.txt\n"
    "  clcanary explain -54\n"
    "  clcanary explain large-range/above-int32\n"
    "  clcanary explain ND-DIVISIBLE\n",
    explain,
};
