/* Tells the user of their own known issues that can have no effect on a run. */
#pragma once

#include "catalogue/catalogue.h"
#include "known/matching.h"

void warn_of_ignored_issues(const KnownIssues *issues, const Selection *selection,
                            const json_t *host, const json_t *devices);
