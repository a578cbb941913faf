#include "supervisor/target.h"

#include "model/device.h"

static const char *text_field(Target *target, const json_t *device, const char *key)
{
    return arena_keep(&target->arena, copy_text(get_text(device, key)));
}

Target target_of(const Discovery *discovery, const json_t *device)
{
    Target target = {.environment = environment_of(discovery, device)};
    target.device = (JudgedDevice){text_field(&target, device, "id"),
                                   device_limits_from_json(device).version, is_cpu(device)};
    target.name = text_field(&target, device, "name");
    target.library = text_field(&target, device, "library");
    target.driver_version = text_field(&target, device, "driver_version");
    FOR_EACH (other, discovery->devices)
        target.has_siblings |= other != device && equal(get_text(other, "library"), target.library);

    json_t *opening = json_pack("{sO}", "device", device);
    target.opening_line = arena_keep(&target.arena, json_line(opening));
    json_decref(opening);
    return target;
}

void free_target(Target *target)
{
    arena_free(&target->arena);
}
