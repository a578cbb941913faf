#include "explain/code_causes.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/suggest.h"
#include "base/terminal.h"
#include "catalogue/catalogue.h"
#include "model/codes.h"

enum { LOWEST_CODE = -1001 };

/* Common causes that no rule states, because the specification does not tie them to the code. */
static const struct {
    int code;
    Rule rule;
    const char *text;
} other_causes[] = {
    {CL_OUT_OF_RESOURCES, RULE_LM_OVER, "The kernel needs more local memory than the device has."},
    {CL_OUT_OF_RESOURCES, RULE_ND_KERNEL_MAX,
     "On OpenCL 1.x, a group is above the kernel's own limit."},
    {CL_OUT_OF_RESOURCES, RULE_NONE,
     "An earlier kernel was aborted, as after a write out of bounds."},
    {CL_BUILD_PROGRAM_FAILURE, RULE_NONE, "The source has an error: read CL_PROGRAM_BUILD_LOG."},
    {CL_BUILD_PROGRAM_FAILURE, RULE_LM_OVER,
     "The kernel's local arrays exceed the device's local memory."},
    {CL_INVALID_COMMAND_QUEUE, RULE_KA_LOOPS,
     "An earlier kernel was aborted, by a fault or a watchdog, and took the queue with it."},
    {CL_INVALID_WORK_GROUP_SIZE, RULE_ND_ITEM_MAX,
     "One side of the group is above its limit. The proper code is -55, but some drivers give this "
     "one."},
    {CL_DEVICE_NOT_FOUND, RULE_NONE,
     "The platform has no device of that type: see 'clcanary devices'."},
    {CL_PLATFORM_NOT_FOUND_KHR, RULE_NONE, "The loader found no driver: see 'clcanary devices'."},
};

static int parse_code(const char *word)
{
    uint64_t number;
    if (parse_count(word + (*word == '-'), &number)) {
        if (number > -LOWEST_CODE || !code_name(-(int)number))
            die("OpenCL defines no error code %s; it may be a vendor's own.", word);
        return -(int)number;
    }
    Label name =
        label("%s%s", contains_ignoring_case(label("%.3s", word).text, "CL_") ? "" : "CL_", word);
    for (char *c = name.text; *c; c++)
        *c = (char)toupper((unsigned char)*c);
    int code;
    if (code_from_name(name.text, &code))
        return code;
    json_t *names = json_array();
    for (code = 0; code >= LOWEST_CODE; code--)
        json_array_append_new(names, json_string(code_name(code)));
    die("'%s' is no OpenCL error code.%s", word, did_you_mean(name.text, names));
}

static bool mentions(const char *text, const char *name)
{
    for (const char *at = text; (at = strstr(at, name)) != NULL; at++)
        if (at[strlen(name)] != '_')
            return true;
    return false;
}

static void add_cause(json_t *causes, const json_t *cases, Rule rule, const char *text)
{
    json_t *ids = json_array();
    FOR_EACH (description, cases)
        if (rule && equal(get_text(description, "rule"), rule_id(rule)))
            json_array_append(ids, get(description, "id"));
    json_array_append_new(
        causes, json_pack("{ss? ss so}", "rule", rule_id(rule), "text", text, "cases", ids));
}

json_t *causes_of_code(const char *word)
{
    int code = parse_code(word);
    Selection catalogue = select_cases(NULL);
    json_t *causes = json_array(), *cases = json_array();
    for (size_t i = 0; i < catalogue.count; i++)
        json_array_append_new(cases, to_json(map_listing, &catalogue.listings[i]));
    for (Rule rule = RULE_NONE + 1; rule < RULE_COUNT; rule++)
        if (mentions(rule_text(rule), code_name(code)))
            add_cause(causes, cases, rule, rule_text(rule));
    for (size_t i = 0; i < COUNT_OF(other_causes); i++)
        if (other_causes[i].code == code)
            add_cause(causes, cases, other_causes[i].rule, other_causes[i].text);
    json_decref(cases);
    free_selection(&catalogue);
    return json_pack("{si ss so}", "code", code, "name", code_name(code), "causes", causes);
}
