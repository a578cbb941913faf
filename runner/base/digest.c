#include "base/digest.h"

#include <uv.h>

#include "base/files.h"
#include "base/memory.h"

void digest_add_file(uint64_t *digest, const char *path, uint64_t size)
{
    int file = open_file(path, UV_FS_O_RDONLY);
    if (file < 0)
        return;
    char piece[65536];
    for (uint64_t at = 0; at < size; at += sizeof piece) {
        size_t length = (size_t)MIN_OF(size - at, sizeof piece);
        if (read_at(file, piece, length, at) == 0)
            digest_add(digest, piece, length);
    }
    close_file(file);
}

Label digest_text(uint64_t digest)
{
    return label("%016" PRIx64, digest);
}

Label digest_label(const char *bytes, size_t length)
{
    uint64_t digest = EMPTY_DIGEST;
    digest_add(&digest, bytes, length);
    return digest_text(digest);
}
