/* One value of a kernel file as a word, and back. */
#pragma once

#include "model/element.h"

/* Returns NULL, or what is wrong with the word. Unless `residual` is NULL, the word is an exact
 * value, and `residual` gets what rounding took from it, in ulps. */
const char *parse_element(Type type, const char *word, uint64_t *bits, double *residual);
/* The word from which parse_element() gets the same again. */
Label element_word(Type type, uint64_t bits, const double *residual);
