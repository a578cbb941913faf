#include "explain/topics.h"

#include "catalogue/catalogue.h"

json_t *about_rule(const char *id)
{
    Rule rule = RULE_COUNT - 1;
    while (rule && !equal_ignoring_case(id, rule_id(rule)))
        rule--;
    if (!rule)
        return NULL;
    json_t *rules = rules_json(), *answer = json_pack("{ss}", "rule", rule_id(rule)),
           *cases = json_array();
    json_object_update(answer, get(rules, rule_id(rule)));
    Selection catalogue = select_cases(NULL);
    for (size_t i = 0; i < catalogue.count; i++)
        if (catalogue.listings[i].about.rule == rule)
            json_array_append_new(cases, json_text(catalogue.listings[i].about.id));
    put(answer, "cases", cases);
    free_selection(&catalogue);
    json_decref(rules);
    return answer;
}

static json_t *issues_of_case(const char *id, const KnownIssues *known_issues)
{
    json_t *issues = json_array();
    for (size_t i = 0; i < known_issues->count; i++) {
        bool names_it = false;
        FOR_EACH (pattern, get(known_issues->items[i].source, "cases"))
            names_it |= glob_matches(text_of_json(pattern), id);
        if (names_it)
            json_array_append(issues, (json_t *)known_issues->items[i].source);
    }
    return issues;
}

json_t *about_case(const char *id, const KnownIssues *known_issues)
{
    Selection catalogue = select_cases(NULL);
    json_t *answer = NULL, *rules = rules_json();
    for (size_t i = 0; i < catalogue.count; i++)
        if (equal(catalogue.listings[i].about.id, id))
            answer = to_json(map_listing, &catalogue.listings[i]);
    if (answer) {
        put_field_of(answer, "text", get(rules, get_text(answer, "rule")));
        put_field_of(answer, "section", get(rules, get_text(answer, "rule")));
        put(answer, "known_issues", issues_of_case(id, known_issues));
    }
    json_decref(rules);
    free_selection(&catalogue);
    return answer;
}

json_t *topic_ids(void)
{
    json_t *ids = json_array();
    Selection catalogue = select_cases(NULL);
    for (size_t i = 0; i < catalogue.count; i++)
        json_array_append_new(ids, json_text(catalogue.listings[i].about.id));
    for (Rule rule = RULE_NONE + 1; rule < RULE_COUNT; rule++)
        json_array_append_new(ids, json_string(rule_id(rule)));
    free_selection(&catalogue);
    return ids;
}
