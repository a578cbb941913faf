#pragma once

#include "builtins/batch.h"

/* The text of a kernel file that runs the batch. It checks the results where all are demanded. */
const char *witness_text(Test *t, const Batch *batch, Aspect aspect, Rule rule);
