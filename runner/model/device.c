#include "model/device.h"

#include "base/json.h"

static bool agree(const json_t *a, const json_t *b, const char *key)
{
    return json_equal(get(a, key), get(b, key));
}

const char *platform_name(const json_t *device)
{
    return get_text(get(device, "platform"), "name");
}

bool is_same_model(const json_t *a, const json_t *b)
{
    return equal(platform_name(a), platform_name(b)) && agree(a, b, "name") &&
           agree(a, b, "version") && agree(a, b, "driver_version");
}

bool is_cpu(const json_t *device)
{
    return equal(get_text(device, "type"), "CPU");
}

bool may_share_a_gpu(const json_t *a, const json_t *b)
{
    if (is_cpu(a) || is_cpu(b))
        return false;
    if (agree(a, b, "library") && agree(a, b, "platform"))
        return agree(a, b, "id");
    if (get(a, "pci_address") && get(b, "pci_address"))
        return agree(a, b, "pci_address");
    return true; /* two drivers need not even agree on the vendor of one card */
}

Label device_label(const json_t *device)
{
    return label("%.90s (%.50s, driver %.45s)", get_text(device, "name"), platform_name(device),
                 get_text(device, "driver_version"));
}

bool driver_is_broken(const json_t *driver)
{
    const char *status = get_text(driver, "status");
    return equal(status, "load_failed") || equal(status, "crash") || equal(status, "timeout");
}
