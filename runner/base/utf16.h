/* Text as Windows saves it under the name "Unicode". */
#pragma once

#include "base/text.h"

bool has_utf16_mark(const Text *text);
/* Turns UTF-16 with a byte-order mark into UTF-8 with none. False where it is malformed. */
bool convert_from_utf16(Text *text);
