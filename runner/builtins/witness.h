/* A witness is a kernel file that shows what a survey saw, with the one function in it. */
#pragma once

#include "builtins/batch.h"
#include "model/survey.h"

/* Tries witnesses from the smallest up. Concludes the part with the first that fails, and returns
 * whether there was one. */
bool confirm_lead(Test *t, const Check *check, Aspect aspect, const Lead *lead);
