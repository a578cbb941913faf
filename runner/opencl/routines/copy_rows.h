#pragma once

#include <string.h>

static void copy_rows(void *target, size_t target_pitch, const void *data, size_t data_pitch,
                      size_t size, size_t rows)
{
    for (size_t row = 0; row < rows; row++)
        memcpy((char *)target + row * target_pitch, (const char *)data + row * data_pitch, size);
}
