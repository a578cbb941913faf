#include "base/mapper.h"

#include <stdlib.h>
#include <string.h>

json_t *to_json(MapFunction *map, const void *value)
{
    Mapper mapper = {json_object(), NULL};
    map(&mapper, (void *)value); /* writing changes nothing in it */
    return mapper.object;
}

void from_json(MapFunction *map, const json_t *object, Arena *arena, void *value)
{
    map(&(Mapper){(json_t *)object, arena}, value);
}

bool is_reading(const Mapper *mapper)
{
    return mapper->arena != NULL;
}

bool has_field(const Mapper *mapper, const char *key, bool is_set)
{
    const json_t *field = get(mapper->object, key);
    return is_reading(mapper) ? field && !json_is_null(field) : is_set;
}

bool map_presence(Mapper *mapper, const char *key, bool *is_present)
{
    if (is_reading(mapper))
        *is_present = has_field(mapper, key, false);
    return *is_present;
}

const char *kept_text(Arena *arena, const json_t *value)
{
    return json_is_string(value) ? arena_keep(arena, copy_text(text_of_json(value))) : NULL;
}

void map_text_or_null(Mapper *mapper, const char *key, const char **text)
{
    if (is_reading(mapper))
        *text = kept_text(mapper->arena, get(mapper->object, key));
    else
        put_text(mapper->object, key, *text);
}

void map_text(Mapper *mapper, const char *key, const char **text)
{
    if (has_field(mapper, key, *text != NULL))
        map_text_or_null(mapper, key, text);
}

json_t *bytes_as_characters(const char *bytes)
{
    char *text = allocate(2 * strlen(bytes) + 1), *end = text;
    for (const unsigned char *byte = (const unsigned char *)bytes; *byte; byte++) {
        if (*byte >= 0x80)
            *end++ = (char)(0xc0 | *byte >> 6);
        *end++ = (char)(*byte >= 0x80 ? 0x80 | (*byte & 0x3f) : *byte);
    }
    json_t *characters = json_string(text);
    free(text);
    return characters;
}

char *characters_as_bytes(const char *text)
{
    char *bytes = allocate(strlen(text) + 1), *end = bytes;
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        bool is_pair = *at >= 0x80 && at[1];
        *end++ = (char)(is_pair ? *at << 6 | (at[1] & 0x3f) : *at);
        at += is_pair;
    }
    return bytes;
}

void map_bytes(Mapper *mapper, const char *key, const char **bytes)
{
    if (!has_field(mapper, key, *bytes != NULL))
        return;
    if (is_reading(mapper))
        *bytes = arena_keep(mapper->arena, characters_as_bytes(get_text(mapper->object, key)));
    else
        put(mapper->object, key, bytes_as_characters(*bytes));
}

void map_flag(Mapper *mapper, const char *key, bool *flag)
{
    if (is_reading(mapper))
        *flag = get_flag(mapper->object, key);
    else
        put(mapper->object, key, json_boolean(*flag));
}

void map_flag_if_set(Mapper *mapper, const char *key, bool *flag)
{
    if (has_field(mapper, key, *flag))
        map_flag(mapper, key, flag);
}

void map_int(Mapper *mapper, const char *key, int *number)
{
    if (is_reading(mapper))
        *number = (int)json_integer_value(get(mapper->object, key));
    else
        put(mapper->object, key, json_integer(*number));
}

void map_count(Mapper *mapper, const char *key, uint64_t *count)
{
    if (is_reading(mapper))
        *count = get_count(mapper->object, key);
    else
        put(mapper->object, key, json_count(*count));
}

void map_unsigned(Mapper *mapper, const char *key, unsigned *number)
{
    uint64_t count = *number;
    map_count(mapper, key, &count);
    if (is_reading(mapper))
        *number = (unsigned)count;
}

void map_size(Mapper *mapper, const char *key, size_t *size)
{
    uint64_t count = *size;
    map_count(mapper, key, &count);
    if (is_reading(mapper))
        *size = (size_t)count;
}

void map_real(Mapper *mapper, const char *key, double *real)
{
    if (is_reading(mapper))
        *real = json_number_value(get(mapper->object, key));
    else
        put(mapper->object, key, json_real(*real));
}

void map_object(Mapper *mapper, const char *key, MapFunction *map, void *value)
{
    if (is_reading(mapper))
        from_json(map, get(mapper->object, key), mapper->arena, value);
    else
        put(mapper->object, key, to_json(map, value));
}

size_t map_choice(Mapper *mapper, const char *key, size_t choice, const char *const *names,
                  size_t count)
{
    if (!is_reading(mapper)) {
        put_text(mapper->object, key, names[choice]);
        return choice;
    }
    for (size_t i = 0; i < count; i++)
        if (names[i] && equal(names[i], get_text(mapper->object, key)))
            return i;
    return 0;
}

void *map_list(Mapper *mapper, const char *key, MapFunction *map, void *items, size_t *count,
               size_t item_size)
{
    if (!is_reading(mapper)) {
        json_t *list = json_array();
        for (size_t i = 0; i < *count; i++)
            json_array_append_new(list, to_json(map, (char *)items + i * item_size));
        put(mapper->object, key, list);
        return items;
    }
    const json_t *list = get(mapper->object, key);
    *count = json_array_size(list);
    char *read = arena_keep(mapper->arena, allocate(*count * item_size));
    FOR_EACH (item, list)
        from_json(map, item, mapper->arena, read + item_index * item_size);
    return read;
}

json_t *texts_json(Texts texts)
{
    json_t *list = json_array();
    for (size_t i = 0; i < texts.count; i++)
        json_array_append_new(list, json_text(texts.items[i]));
    return list;
}

Texts texts_of_json(Arena *arena, const json_t *value)
{
    Texts texts = {arena_keep(arena, allocate((json_array_size(value) + 1) * sizeof(char *))), 0};
    if (json_is_string(value))
        texts.items[texts.count++] = kept_text(arena, value);
    FOR_EACH (item, value)
        if (json_is_string(item))
            texts.items[texts.count++] = kept_text(arena, item);
    return texts;
}

void map_texts(Mapper *mapper, const char *key, Texts *texts)
{
    if (!has_field(mapper, key, texts->count > 0))
        return;
    if (is_reading(mapper))
        *texts = texts_of_json(mapper->arena, get(mapper->object, key));
    else
        put(mapper->object, key, texts_json(*texts));
}

bool texts_have(Texts texts, const char *text)
{
    for (size_t i = 0; i < texts.count; i++)
        if (equal(texts.items[i], text))
            return true;
    return false;
}

void add_text(Arena *arena, Texts *texts, const char *text)
{
    const char **items = arena_keep(arena, allocate((texts->count + 1) * sizeof *items));
    if (texts->count)
        memcpy(items, texts->items, texts->count * sizeof *items);
    items[texts->count] = text;
    *texts = (Texts){items, texts->count + 1};
}

char *number_apart(json_t *used, const char *name)
{
    char *unique = copy_text(name);
    for (uint64_t number = get_count(used, name); get(used, unique);) {
        free(unique);
        unique = format("%s (%" PRIu64 ")", name, ++number);
        put(used, name, json_count(number));
    }
    put(used, unique, json_count(1));
    return unique;
}
