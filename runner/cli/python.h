/* Reaches the Python package that renders reports. */
#pragma once

#include <jansson.h>

enum { PYTHON_UNAVAILABLE = -1 };

/* Runs one of its commands with our own standard files, and returns the exit status. Where it
 * cannot run, says why and returns PYTHON_UNAVAILABLE. Takes over `arguments`, an array.
 * The package finds our executable in CLCANARY_EXECUTABLE, and a signal that stops us stops it. */
int run_python(json_t *arguments);
