#include "explain/clinfo.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/memory.h"

/* Lines are read from the top, so a label comes before any that it begins with. */
static const struct {
    const char *label, *raw_label, *key;
} fields[] = {
    {"Platform Name", "CL_PLATFORM_NAME", "platform"},
    {"Device Name", "CL_DEVICE_NAME", "name"},
    {"Name:", NULL, "name"},
    {"Device Version", "CL_DEVICE_VERSION", "version"},
    {"Version:", NULL, "version"},
    {"Driver Version", "CL_DRIVER_VERSION", "driver_version"},
    {"Device Type", "CL_DEVICE_TYPE", "type"},
    {"Max work item sizes", "CL_DEVICE_MAX_WORK_ITEM_SIZES", "max_work_item_sizes"},
    {"Max work items[0]", NULL, "max_work_item_sizes"},
    {"Max work items[1]", NULL, "further sides"},
    {"Max work items[2]", NULL, "further sides"},
    {"Max work group size (", NULL, NULL}, /* AMD's own second limit */
    {"Max work group size", "CL_DEVICE_MAX_WORK_GROUP_SIZE", "max_work_group_size"},
    {"Address bits", "CL_DEVICE_ADDRESS_BITS", "address_bits"},
    {"Local memory size per", NULL, NULL},
    {"Local memory size", "CL_DEVICE_LOCAL_MEM_SIZE", "local_mem_size"},
    {"Non-uniform work-groups", "CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT",
     "non_uniform_work_group_support"},
};

static char *squeezed(const char *text)
{
    Text plain = {0};
    for (; *text; text++) {
        bool is_no_break_space = starts_with(text, "\xc2\xa0");
        text += is_no_break_space;
        if (!is_no_break_space && *text != ' ' && *text != '\t')
            text_add_bytes(&plain, text, 1);
        else if (plain.length && plain.data[plain.length - 1] != ' ')
            text_add(&plain, " ");
    }
    return text_finish(&plain);
}

static bool has_label(const char *line, const char *wanted)
{
    size_t length = wanted ? strlen(wanted) : 0;
    return wanted && equal_ignoring_case(label("%.*s", (int)length, line).text, wanted) &&
           (!is_name_character(wanted[length - 1]) || !is_name_character(line[length]));
}

/* Returns the field's key, or NULL, and moves the line on to its value. */
static const char *take_key(char **line)
{
    *line += strspn(*line, " >");            /* a quotation's marks */
    if (**line == '[' && strchr(*line, ']')) /* --raw names the device first */
        *line = trim(strchr(*line, ']') + 1);
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        const char *found = has_label(*line, fields[i].label)       ? fields[i].label
                            : has_label(*line, fields[i].raw_label) ? fields[i].raw_label
                                                                    : NULL;
        if (!found)
            continue;
        *line += strlen(found);
        *line = trim(*line + strspn(*line, ": "));
        return fields[i].key;
    }
    return NULL;
}

static void add_numbers(json_t *list, char *text)
{
    while (isdigit((unsigned char)*text)) {
        json_array_append_new(list, json_count(strtoull(text, &text, 10)));
        text += strspn(text, "x /");
    }
}

static void set_field(json_t *device, const char *key, char *value)
{
    json_t *limits = get(device, "limits");
    if (equal(key, "max_work_item_sizes"))
        put(limits, key, json_array());
    if (equal(key, "max_work_item_sizes") || equal(key, "further sides"))
        add_numbers(get(limits, "max_work_item_sizes"), value);
    else if (equal(key, "non_uniform_work_group_support"))
        put(limits, key, json_boolean(equal(value, "Yes") || equal(value, "CL_TRUE")));
    else if (equal(key, "type"))
        put_text(device, key, strstr(value, "GPU") ? "GPU" : strstr(value, "CPU") ? "CPU" : value);
    else if (strchr(key, '_') && !equal(key, "driver_version"))
        put(limits, key, json_count(strtoull(value, NULL, 10)));
    else
        put_text(device, key, value);
}

json_t *devices_in_clinfo(const char *text)
{
    json_t *devices = json_array(), *device = NULL;
    char *lines = squeezed(text), *cursor = lines;
    const char *platform = "";
    /* The closing part names the devices once more. */
    for (char *line;
         (line = next_field(&cursor, "\n")) != NULL && !strstr(line, "NULL platform behavior");) {
        const char *key = take_key(&line);
        if (key && equal(key, "platform"))
            platform = line;
        if (!key || equal(key, "platform"))
            continue;
        /* The forms differ in their order, so a field that comes again starts the next device. */
        if (!device || get(device, key) || get(get(device, "limits"), key)) {
            device = json_pack("{ss s{so} s{} sb}", "id",
                               label("d%zu", json_array_size(devices)).text, "platform", "name",
                               json_text(platform), "limits", "first_listed", !device);
            json_array_append_new(devices, device);
        }
        set_field(device, key, line);
    }
    free(lines);
    return devices;
}
