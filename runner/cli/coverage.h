#pragma once

#include <jansson.h>

/* The call table's functions, and the rows of the catalogue's tables, for the coverage page. */
json_t *coverage_json(void);
