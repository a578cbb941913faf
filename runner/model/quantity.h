/* A number that knows where it came from, so that a reproducer can work it out again. */
#pragma once

#include "base/mapper.h"

typedef struct Quantity {
    uint64_t value;
    const char *what;
    /* How it is got: NULL for a constant, a way to read `answer`, or a C operator. */
    const char *reading;
    const char *answer; /* the name of an object */
    size_t index;
    const char *text;                /* that a string is searched for or compared with */
    const struct Quantity *operands; /* two, of an operator */
} Quantity;

MapFunction map_quantity;
