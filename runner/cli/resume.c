#include "cli/resume.h"

#include <stdlib.h>

#include "base/json.h"
#include "base/terminal.h"
#include "model/device.h"
#include "record/privacy.h"

static json_t *with_paths_expanded(json_t *value)
{
    if (json_is_string(value)) {
        char *path = expand_path(own_identity(), text_of_json(value));
        json_t *expanded = json_text(path);
        free(path);
        return expanded;
    }
    if (!json_is_array(value))
        return json_incref(value);
    json_t *copy = json_array();
    FOR_EACH (item, value)
        json_array_append_new(copy, with_paths_expanded(item));
    return copy;
}

json_t *settings_to_resume(const Journal *journal, const json_t *given)
{
    if (get(journal_header(journal), "hunt"))
        die("this folder holds a hunt, which cannot be resumed. 'clcanary report' shows what it "
            "found, and a hunt with another --seed tries other kernels.");
    json_t *settings = json_object(), *value;
    const char *key;
    json_object_foreach (get(journal_header(journal), "settings"), key, value)
        put(settings, key, with_paths_expanded(value));
    json_object_foreach ((json_t *)given, key, value) {
        if (equal(key, "jobs") || equal(key, "timeout"))
            json_object_set(settings, key, value);
        else if (!json_equal(value, get(settings, key)))
            die("--resume goes on with the options of the first run, and '%s' differs from them. "
                "Give only --resume and --out.",
                key);
    }
    return settings;
}

static _Noreturn void refuse(const char *what, const char *detail)
{
    die("cannot resume: %s has changed since the run began (%s). Results from before and after "
        "must not be mixed, so start a new run.",
        what, detail);
}

static void refuse_unless_equal(const json_t *then, const json_t *now, const char *key,
                                const char *what, const char *detail)
{
    if (!equal(get_text(then, key), get_text(now, key)))
        refuse(what, detail);
}

static void check_drivers(const json_t *then, const json_t *now)
{
    static const char *const lists[] = {"drivers", "devices"};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        if (json_array_size(get(then, lists[i])) != json_array_size(get(now, lists[i])))
            refuse("a driver", label("the number of %s differs", lists[i]).text);
    FOR_EACH (device, get(then, "devices")) {
        const json_t *current = json_array_get(get(now, "devices"), device_index);
        DeviceLimits before = device_limits_from_json(device),
                     after = device_limits_from_json(current);
        if (!is_same_model(device, current) || before.max_group != after.max_group ||
            before.local_bytes != after.local_bytes)
            refuse("a driver", device_label(device).text);
    }
    FOR_EACH (driver, get(then, "drivers")) {
        const json_t *current = json_array_get(get(now, "drivers"), driver_index);
        refuse_unless_equal(driver, current, "library", "a driver", get_text(driver, "library"));
        refuse_unless_equal(driver, current, "stamp", "a driver", get_text(driver, "library"));
    }
}

static void check_cases(const Journal *journal, const Selection *selection)
{
    if (journal_case_count(journal) != selection->count)
        refuse("the catalogue", "the number of cases differs");
    for (size_t i = 0; i < selection->count; i++) {
        json_t *then = journal_read_case(journal, i),
               *now = to_json(map_listing, &selection->listings[i]);
        refuse_unless_equal(then, now, "id", "the catalogue", get_text(then, "id"));
        refuse_unless_equal(then, now, "revision", "the catalogue", get_text(then, "id"));
        json_decref(then);
        json_decref(now);
    }
}

void refuse_if_changed(const Journal *journal, const json_t *header, const Selection *selection)
{
    const json_t *then = journal_header(journal);
    json_t *now = redact(own_identity(), header);
    check_cases(journal, selection);
    check_drivers(then, now);
    const json_t *old_host = get(then, "host");
    refuse_unless_equal(old_host, get(now, "host"), "os_build", "the operating system",
                        label("its build was %s", get_text(old_host, "os_build")).text);
    if (!json_equal(get(then, "environment"), get(now, "environment")))
        complain("the variables that steer drivers differ from those recorded for this run.");
    json_decref(now);
}
