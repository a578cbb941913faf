#include "explain/code_causes.h"

#include <string.h>

#include "catalogue/catalogue.h"
#include "explain/code_meanings.h"
#include "model/codes.h"

/* Common causes that no rule states, because the specification does not tie them to the code. */
static const struct {
    int code;
    Rule rule;
    const char *text;
} other_causes[] = {
    {CL_OUT_OF_RESOURCES, RULE_LM_OVER, "The kernel needs more local memory than the device has."},
    {CL_OUT_OF_RESOURCES, RULE_ND_KERNEL_MAX,
     "On OpenCL 1.x, a group is above the kernel's own limit."},
    {CL_BUILD_PROGRAM_FAILURE, RULE_LM_OVER,
     "The kernel's local arrays exceed the device's local memory."},
    {CL_INVALID_COMMAND_QUEUE, RULE_KA_LOOPS, "A valid kernel was aborted by a faulty driver."},
    {CL_INVALID_WORK_GROUP_SIZE, RULE_ND_ITEM_MAX,
     "One side of the group is above its limit. The proper code is -55, but some drivers give this "
     "one."},
};

/* So many calls return these that the few rules which name them would send a reader astray. */
static bool is_too_general(int code)
{
    return code == CL_SUCCESS || code == CL_INVALID_VALUE || code == CL_INVALID_OPERATION ||
           code == CL_INVALID_KERNEL_ARGS || is_resource_code(code);
}

static const char *name_of(const CodeMeaning *row)
{
    return row->name ? row->name : code_name(row->code);
}

bool find_code(const char *word, int *code)
{
    uint64_t number;
    bool is_number = parse_count(word + (*word == '-'), &number);
    for (const CodeMeaning *row = code_meanings; row < code_meanings + code_meaning_count; row++) {
        *code = row->code;
        if (is_number ? number == (uint64_t)-row->code
                      : equal_ignoring_case(word, name_of(row)) ||
                            equal_ignoring_case(label("CL_%s", word).text, name_of(row)))
            return true;
    }
    return false;
}

json_t *code_names(void)
{
    json_t *names = json_array();
    for (size_t i = 0; i < code_meaning_count; i++)
        json_array_append_new(names, json_string(name_of(&code_meanings[i])));
    return names;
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

json_t *causes_of_code(int code)
{
    const CodeMeaning *row = code_meanings;
    while (row < code_meanings + code_meaning_count && row->code != code)
        row++;
    if (row == code_meanings + code_meaning_count)
        return NULL;
    Selection catalogue = select_cases(NULL);
    json_t *causes = json_array(), *cases = json_array();
    for (size_t i = 0; i < catalogue.count; i++)
        json_array_append_new(cases, to_json(map_listing, &catalogue.listings[i]));
    add_cause(causes, cases, RULE_NONE, row->meaning);
    for (Rule rule = RULE_NONE + 1; rule < RULE_COUNT && !is_too_general(code); rule++)
        if (mentions(rule_text(rule), name_of(row)))
            add_cause(causes, cases, rule, rule_text(rule));
    for (size_t i = 0; i < COUNT_OF(other_causes); i++)
        if (other_causes[i].code == code)
            add_cause(causes, cases, other_causes[i].rule, other_causes[i].text);
    json_decref(cases);
    free_selection(&catalogue);
    return json_pack("{si ss so}", "code", code, "name", name_of(row), "causes", causes);
}
