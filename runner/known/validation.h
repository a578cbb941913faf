/* Checks a known-issue file, and says where a slip in it is. */
#pragma once

#include "base/json.h"

typedef struct {
    const char *name, *text;
} EntryFile;

/* Ends the program for a bad entry, and warns of a condition that nothing can meet. */
void validate_entry(EntryFile file, json_t *entry);
/* "name:line" of a field such as "symptom.code", or of the nearest object that the file has. */
char *place_of_field(EntryFile file, const char *path);
