/* The first pass over a case: many checks to a program, which is quick and accuses nobody. */
#pragma once

#include "builtins/checks.h"

/* Runs those that the request names, and sends the leads and the errors that it measures. */
void survey_checks(Test *t, Checks checks);
