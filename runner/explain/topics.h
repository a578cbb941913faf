/* What `explain` says of a case and of a rule. Each gives NULL for an id that there is not. */
#pragma once

#include "known/entries.h"

/* As `list --json` has it, with the rule's text and the known issues that name the case. */
json_t *about_case(const char *id, const KnownIssues *known_issues);
/* {rule, text, section, cases} */
json_t *about_rule(const char *id);
/* The ids of all cases and rules. */
json_t *topic_ids(void);
