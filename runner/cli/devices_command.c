/* `clcanary devices`, and what every command says about the drivers that it found. */
#include <stdlib.h>
#include <uv.h>

#include "base/json.h"
#include "base/memory.h"
#include "base/os.h"
#include "base/suggest.h"
#include "base/terminal.h"
#include "cli/commands.h"
#include "model/device.h"
#include "model/geometry.h"
#include "record/privacy.h"

/* More workers than this mostly compete for the drivers' own threads and memory. */
enum { MOST_DEFAULT_JOBS = 8, MOST_JOBS = 256 };

size_t job_count(const json_t *options)
{
    if (!get(options, "jobs")) {
        uv_cpu_info_t *cpus = NULL;
        int count = 1;
        if (uv_cpu_info(&cpus, &count) == 0)
            uv_free_cpu_info(cpus, count);
        return (size_t)MAX_OF(MIN_OF(count, MOST_DEFAULT_JOBS), 1);
    }
    uint64_t jobs = get_count(options, "jobs");
    if (jobs < 1 || jobs > MOST_JOBS)
        die("--jobs takes a number from 1 to %d", MOST_JOBS);
    return (size_t)jobs;
}

Discovery discover_for(const json_t *options, const json_t *variables)
{
    const json_t *timeout = get(options, "timeout");
    return discover(get(options, "drivers"), variables,
                    timeout ? json_number_value(timeout) : DEFAULT_TIMEOUT_SECONDS,
                    job_count(options));
}

static bool device_matches(const json_t *device, const char *text)
{
    return contains_ignoring_case(get_text(device, "name"), text) ||
           contains_ignoring_case(platform_name(device), text);
}

/* The device whose id is `text`, or else those with it in their own or their platform's name; all
 * for NULL. Ends the program where there is none. */
static json_t *choose_devices(const json_t *devices, const char *text)
{
    json_t *with_id = text ? find_by(devices, "id", text) : NULL;
    if (with_id)
        return json_pack("[O]", with_id);
    json_t *chosen = json_array(), *names = json_array();
    Text all = {0};
    FOR_EACH (device, devices) {
        if (!text || device_matches(device, text))
            json_array_append(chosen, device);
        json_array_append(names, get(device, "name"));
        if (!array_has_text(names, platform_name(device)))
            json_array_append_new(names, json_text(platform_name(device)));
        text_join(&all, "; ", "%s %s", get_text(device, "id"), device_label(device).text);
    }
    if (text && !json_array_size(chosen))
        die("no device matches '%s'.%s The devices are: %s", text, did_you_mean(text, names),
            text_finish(&all));
    free(text_finish(&all));
    json_decref(names);
    return chosen;
}

json_t *chosen_devices(const json_t *devices, const json_t *options)
{
    bool can_choose = get(options, "device") && json_array_size(devices);
    return choose_devices(devices, can_choose ? get_text(options, "device") : NULL);
}

static const char *library_name(const json_t *record)
{
    return *get_text(record, "library") ? get_text(record, "library") : "the system's OpenCL";
}

void show_driver_trouble(const json_t *drivers)
{
    FOR_EACH (driver, drivers)
        if (!equal(get_text(driver, "status"), "ok"))
            say_styled(driver_is_broken(driver) ? STYLE_BAD : STYLE_DIM, "%s: %s",
                       library_name(driver), get_text(driver, "message"));
}

void explain_lack_of_devices(const Discovery *discovery)
{
    if (discovery->loader_problem)
        complain("no OpenCL loader: %s. Install one (Debian and Ubuntu: ocl-icd-libopencl1; "
                 "Windows: it comes with the GPU's driver), or set CLCANARY_LOADER to its path.",
                 discovery->loader_problem);
#ifdef OS_IS_MACOS
    else
        complain("OpenCL.framework offers no device. A virtual machine usually has none.");
#else
    else if (find_by(discovery->drivers, "status", "no_devices"))
        complain("no OpenCL device, though a platform answered. Check that the GPU's kernel driver "
                 "is loaded and that you may use it (the groups 'render' and 'video'). Mesa's "
                 "Rusticl needs RUSTICL_ENABLE, as in RUSTICL_ENABLE=llvmpipe.");
    else
        complain(
            "no usable OpenCL platform. Install the driver of your GPU, or PoCL for the CPU "
            "(Debian and Ubuntu: pocl-opencl-icd). Check the .icd files in /etc/OpenCL/vendors "
            "and OCL_ICD_VENDORS, or name a library with --driver.");
#endif
}

static void show_device(const json_t *device)
{
    const json_t *platform = get(device, "platform");
    DeviceLimits limits = device_limits_from_json(device);
    say_styled(STYLE_BOLD, "%s  %s (%s)%s", get_text(device, "id"), get_text(device, "name"),
               get_text(device, "type"),
               get_flag(device, "first_listed") ? "  <- first platform, first device" : "");
    say("    platform  %s, %s", get_text(platform, "name"), get_text(platform, "version"));
    say("    device    %s", get_text(device, "version"));
    say("    driver    %s, from %s", get_text(device, "driver_version"), library_name(device));
    say("    limits    groups of %" PRIu64 " items, sides of %s, %s bytes of local memory",
        limits.max_group,
        range_label(RANGE(limits.max_side[0], limits.max_side[1], limits.max_side[2])).text,
        count_label(limits.local_bytes).text);
}

static int show_devices(json_t *options)
{
    refuse_extra_words(options, "devices", 0);
    Discovery discovery = discover_for(options, NULL);
    bool is_any_broken = has_broken_driver(&discovery);
    if (get_flag(options, "json")) {
        json_t *all = json_pack("{sO sO sO}", "loader", discovery.loader, "drivers",
                                discovery.drivers, "devices", discovery.devices);
        json_t *redacted = redact(own_identity(), all);
        print_json(redacted);
        json_decref(redacted);
        json_decref(all);
    } else {
        FOR_EACH (device, discovery.devices)
            show_device(device);
        show_driver_trouble(discovery.drivers);
    }
    bool has_device = json_array_size(discovery.devices) > 0;
    if (!has_device)
        explain_lack_of_devices(&discovery);
    free_discovery(&discovery);
    return !has_device ? EXIT_NO_DEVICE : is_any_broken ? EXIT_FINDINGS : EXIT_NOTHING_NEW;
}

static const Option options[] = {
    JSON_OPTION,
    DRIVER_OPTION,
    {"--timeout", "timeout", OPTION_SECONDS, false, "SECONDS", "how long a driver may take (20)"},
    {0},
};

const Command devices_command = {
    "devices",
    "List every OpenCL device of every driver",
    "[--json] [--driver D]...",
    options,
    "Each driver is loaded in a process of its own, so one that crashes hides no other.\n\n"
    "Examples:\n"
    "  clcanary devices\n"
    "  clcanary devices --driver libnvidia-opencl.so.1 --json\n",
    show_devices,
};
