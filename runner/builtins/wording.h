/* The names of parts, and the sentences of findings. */
#pragma once

#include "builtins/batch.h"

/* "sin(float4)", "sin(float4), edge cases" or "sin(float), constants". */
Label name_of_part(const Check *check, Aspect aspect);
/* The same for all widths that share a bound: "sin(float)", or "length(float3)". */
Label name_of_function(const Check *check);
/* "0.75" or "2, (1, 2, 3)": the arguments behind one lane of a result. */
char *input_text(const Batch *batch, Spot spot);
/* The input, what came, what was right, and the error against the bound. */
char *describe_wrong_result(const Batch *batch, Spot spot);
