#pragma once

#include <stddef.h>

static void store_size(void *list, size_t index, size_t value)
{
    ((size_t *)list)[index] = value;
}
