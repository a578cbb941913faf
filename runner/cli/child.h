/* Runs another program with our standard files, and waits for it. */
#pragma once

#include "base/json.h"
#include "base/memory.h"

typedef struct {
    int error; /* libuv's, where it did not start */
    int64_t status;
    int signal_number;
    bool was_stopped; /* we were asked to stop meanwhile, and passed that on */
} Exit;

Exit run_child(char **words, char **environment);
/* An array of texts, as a list that ends with NULL. */
char **word_list(Arena *arena, const json_t *words);
/* The folder that has this file below it, or NULL. That is the executable's own in a build tree,
 * and its parent under a prefix or in a pip environment. */
const char *find_root_with(Arena *arena, const char *file);
