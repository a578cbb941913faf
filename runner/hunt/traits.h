/* The constructs that a kernel has, and how to take one out. */
#pragma once

#include "hunt/tree.h"

/* A bit for each construct. A lower bit says more about which fault a kernel meets. */
typedef uint64_t Traits;

Traits traits_of(const Tree *tree);
/* Those that tell faults apart, with structs, unions and arrays as one. */
Traits telling_traits(Traits traits);
/* The lowest bit. */
Traits leading_trait(Traits traits);
/* Whether telling traits are several, with a barrier and its place as one. */
bool is_a_combination(Traits traits);
/* The first three, as in "return-barrier" or in "an early return and a barrier". */
Label list_traits(Traits traits, bool is_in_words);
/* A valid copy without the statements that have one telling trait, or NULL where there is none. */
Tree *without_trait(const Tree *tree, Traits trait);
