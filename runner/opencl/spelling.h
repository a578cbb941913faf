/* The names of OpenCL's constants, for steps that people read and compilers build. */
#pragma once

#include "model/value.h"

/* How the argument `key` of a call is written with the names of OpenCL 1.2's headers, which every
 * reproducer has. Empty where it is a plain number, or needs a newer name. */
Label spell_argument(Values arguments, const char *key);
