#pragma once

#include <string.h>

#include "opencl/routines/host_memory.h"

static void *host_text(const char *text)
{
    return host_memory(strlen(text) + 1, text);
}
