#include "supervisor/target.h"

#include "base/embedded.h"
#include "model/device.h"

static const char *text_field(Target *target, const json_t *device, const char *key)
{
    return arena_keep(&target->arena, copy_text(get_text(device, key)));
}

static void take_switches(Target *target, const json_t *device)
{
    static const char file[] = "reports/clcanary_reports/drivers.json";
    json_t *profiles = parse_json_or_die(embedded_text(file), file);
    FOR_EACH (profile, profiles)
        if (glob_matches(get_text(profile, "platform"), platform_name(device)) &&
            contains_ignoring_case(target->name, get_text(profile, "switches_are_for"))) {
            target->switches = texts_of_json(&target->arena, get(profile, "switches"));
            target->without_cache = kept_text(&target->arena, get(profile, "without_cache"));
        }
    json_decref(profiles);
}

Target target_of(const Discovery *discovery, const json_t *device)
{
    Target target = {.environment = environment_of(discovery, device)};
    target.device = (JudgedDevice){text_field(&target, device, "id"),
                                   device_limits_from_json(device).version, is_cpu(device)};
    target.name = text_field(&target, device, "name");
    target.library = text_field(&target, device, "library");
    target.driver_version = text_field(&target, device, "driver_version");
    take_switches(&target, device);
    size_t siblings = 0;
    FOR_EACH (other, discovery->devices) {
        if (other == device)
            target.place_in_driver = siblings;
        siblings += equal(get_text(other, "library"), target.library);
    }
    target.has_siblings = siblings > 1;

    json_t *opening = json_pack("{sO}", "device", device);
    target.opening_line = arena_keep(&target.arena, json_line(opening));
    json_decref(opening);
    return target;
}

void free_target(Target *target)
{
    arena_free(&target->arena);
}
