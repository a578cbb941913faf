/* Which results count as the expected ones. */
#pragma once

#include "model/data.h"

/* Whether `actual` may stand at `index`. Padding accepts anything. */
bool data_accepts(const Data *expected, size_t index, uint64_t actual);

double largest_real(Type type);
/* The specification's ulp at an exact value: the gap between the two values of the type that are
 * nearest to it. The exact value lies on the side of `rounded` that the sign of `residual` gives.
 */
double ulp_size(Type type, double rounded, double residual);
/* Of `got`, from the finite exact value `wanted` plus `residual` ulps. */
double error_in_ulps(Type type, double wanted, double residual, double got);
