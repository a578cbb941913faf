#pragma once

#include <jansson.h>
#include <stdbool.h>

/* A code's number or name, in any case and with or without its sign or "CL_". */
bool find_code(const char *word, int *code);
/* Every such name. */
json_t *code_names(void);
/* {code, name, causes: [{rule, text, cases}]}. NULL for a code that nothing is known of. */
json_t *causes_of_code(int code);
