/* Random numbers that are the same on every system.
 *
 * C leaves open the order of a call's arguments, of an operator's operands and of the values in
 * braces. So no expression may draw in two such places: draw into a variable first. */
#pragma once

#include "hunt/arithmetic.h"

typedef struct {
    uint64_t state;
} Random;

uint64_t random_bits(Random *random);
/* From 0 to `count` - 1. */
unsigned roll(Random *random, size_t count);
bool chance(Random *random, unsigned percent);
/* Mostly small, and at times at an edge of the type or anywhere in it. */
uint64_t random_lane(Random *random, Type type);

#define ONE_OF(random, ...) \
    ((const unsigned[]){__VA_ARGS__})[roll(random, COUNT_OF(((unsigned[]){__VA_ARGS__})))]
