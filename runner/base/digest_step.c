/* Apart from the rest, since the capture layer links nothing else of this folder. */
#include "base/digest.h"

void digest_add(uint64_t *digest, const void *bytes, size_t length)
{
    uint64_t hash = *digest;
    for (const unsigned char *byte = bytes; length; length--)
        hash = (hash ^ *byte++) * 0x100000001b3;
    *digest = hash;
}
