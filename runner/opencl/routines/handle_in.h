#pragma once

#include <stddef.h>

static void *handle_in(const void *list, size_t index)
{
    return ((void *const *)list)[index];
}
