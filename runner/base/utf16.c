#include "base/utf16.h"

#include <stdlib.h>

bool has_utf16_mark(const Text *text)
{
    return starts_with(text->data, "\xff\xfe") || starts_with(text->data, "\xfe\xff");
}

/* 0 past the end. */
static uint32_t unit_at(const Text *text, size_t at)
{
    const unsigned char *bytes = (const unsigned char *)text->data;
    size_t high = bytes[0] == 0xff;
    return at + 1 < text->length ? (uint32_t)bytes[at + high] << 8 | bytes[at + !high] : 0;
}

static void add_character(Text *text, uint32_t point)
{
    static const unsigned char leads[] = {0, 0xc0, 0xe0, 0xf0};
    size_t last = (size_t)(point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    unsigned char bytes[4];
    for (size_t i = last; i; i--, point >>= 6)
        bytes[i] = (unsigned char)(0x80 | (point & 0x3f));
    bytes[0] = (unsigned char)(leads[last] | point);
    text_add_bytes(text, (const char *)bytes, last + 1);
}

bool convert_from_utf16(Text *text)
{
    Text converted = {0};
    text_add_bytes(&converted, "", 0);
    bool is_sound = text->length % 2 == 0;
    for (size_t at = 2; is_sound && at < text->length; at += 2) {
        uint32_t point = unit_at(text, at), next = unit_at(text, at + 2);
        if ((point & 0xfc00) == 0xd800 && (next & 0xfc00) == 0xdc00) {
            point = 0x10000 + ((point & 0x3ff) << 10 | (next & 0x3ff));
            at += 2;
        }
        is_sound = point < 0xd800 || point > 0xdfff;
        add_character(&converted, point);
    }
    free(text->data);
    *text = converted;
    return is_sound;
}
