#include "base/terminal.h"
#include "cli/captured.h"
#include "explain/code_causes.h"
#include "explain/diagnosis.h"
#include "explain/printing.h"
#include "model/device.h"

/* Returns whether the launch's own numbers explain the code. */
static bool explain_launch(const json_t *failure, const json_t *device)
{
    const char *options = get_text(failure, "options");
    Geometry geometry = {range_of_json(get(failure, "global")),
                         range_of_json(get(failure, "local")),
                         range_of_json(get(failure, "offset"))};
    KernelLimits kernel = {get_count(failure, "group_limit"),
                           range_of_json(get(failure, "required")),
                           get_count(failure, "local_bytes"),
                           allows_non_uniform_groups(device, options),
                           has_word(options, "-cl-uniform-work-group-size"),
                           get_flag(failure, "has_unset_argument")};
    say("The kernel was %s, with %s.", get_text(failure, "kernel"), geometry_label(geometry).text);
    json_t *answer = diagnose(device, &kernel, geometry, NULL, &(KnownIssues){0});
    put_field_of(answer, "id", device);
    put_text(answer, "title", device_label(device).text);
    bool is_explained = !get_flag(answer, "valid");
    json_t *all = json_pack("{s[o] so}", "devices", answer, "hints", general_hints(geometry));
    print_diagnoses(all);
    json_decref(all);
    return is_explained;
}

void show_failed_calls(const char *records, const Discovery *discovery)
{
    json_t *lines = recorded_lines(records, "failures");
    FOR_EACH (line, lines) {
        json_t *failure = json_loads(text_of_json(line), 0, NULL);
        if (!failure)
            continue;
        int code = (int)json_integer_value(get(failure, "code"));
        say_styled(STYLE_WARNING, "A call failed: %s returned %s.", get_text(failure, "function"),
                   code_label(code).text);
        const json_t *device = find_by(discovery->devices, "name", get_text(failure, "device"));
        bool is_explained =
            device && get_count(failure, "group_limit") && explain_launch(failure, device);
        json_t *causes = is_explained ? NULL : causes_of_code(code);
        if (causes)
            say("    %s", get_text(json_array_get(get(causes, "causes"), 0), "text"));
        json_decref(causes);
        json_decref(failure);
    }
    if (json_array_size(lines))
        say("Programs also try calls only to see whether they work. 'clcanary explain CODE' says "
            "more.");
    json_decref(lines);
}
