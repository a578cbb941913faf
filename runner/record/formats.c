#include "record/formats.h"

#include "base/terminal.h"
#include "model/device.h"
#include "model/result.h"
#include "record/format_1.h"

void refuse_unknown_format(const json_t *header, const char *path)
{
    uint64_t number = get_count(header, "format");
    if (number > RESULTS_FORMAT)
        die("%s: a newer clcanary wrote this file, in format %" PRIu64 ". Update clcanary.", path,
            number);
    if (!number)
        die("%s: not a clcanary result file: it has no 'format' number", path);
}

void add_vocabulary(json_t *header)
{
    put(header, "codes", codes_json());
    json_t *harms = json_array();
    for (Harm harm = HARM_NONE + 1; harm < HARM_COUNT; harm++)
        json_array_append_new(harms, json_string(harm_names[harm]));
    put(header, "harms", harms);
}

void upgrade_header(json_t *header)
{
    if (get_count(header, "format") == RESULTS_FORMAT)
        return;
    put(header, "format", json_integer(RESULTS_FORMAT));
    add_vocabulary(header);
    FOR_EACH (driver, get(header, "drivers"))
        put(driver, "broken", json_boolean(driver_is_broken(driver)));
}

void upgrade_result(json_t *result, const json_t *header)
{
    if (json_is_object(result) && !get(result, "kind"))
        upgrade_format_1_result(result,
                                find_by(get(header, "devices"), "id", get_text(result, "device")));
}

void upgrade_results(json_t *results)
{
    upgrade_header(results);
    FOR_EACH (result, get(results, "results"))
        upgrade_result(result, results);
}
