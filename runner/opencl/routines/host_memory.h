#pragma once

#include <stdlib.h>
#include <string.h>

/* A copy of `data`, or else bytes of 0xEE. It is never freed, as a faulty driver may use it late.
 */
static void *host_memory(size_t size, const void *data)
{
    void *memory = calloc(size + 1, 1); /* so that any string in it ends */
    if (!memory)
        exit(2);
    return data ? memcpy(memory, data, size) : memset(memory, 0xEE, size);
}
