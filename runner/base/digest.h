/* FNV-1a in 64 bits, for revisions and for the names of data files. */
#pragma once

#include "base/text.h"

#define EMPTY_DIGEST UINT64_C(0xcbf29ce484222325)

void digest_add(uint64_t *digest, const void *bytes, size_t length);
/* Holds only a small piece of the file at a time. A file that cannot be read adds nothing. */
void digest_add_file(uint64_t *digest, const char *path, uint64_t size);
Label digest_text(uint64_t digest);
/* The same for bytes that come in one piece. */
Label digest_label(const char *bytes, size_t length);
