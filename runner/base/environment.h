/* Environments for child processes. */
#pragma once

#include <jansson.h>

#include "base/memory.h"

/* Our own environment with `changes`: an object whose strings set variables, and whose nulls
 * remove them. Lasts as long as the arena. */
char **environment_with(Arena *arena, const json_t *changes);
/* A copy with "NAME=VALUE" in it. It borrows the texts. */
char **with_setting(Arena *arena, char **environment, const char *setting);
