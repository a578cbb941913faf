/* Turns a C type into a JSON object and back, from one description of its fields.
 *
 * A map function names each field once. Given a mapper that writes, it fills the object from the
 * value; given one that reads, it fills the value from the object. A field that is missing from
 * the object, or has the wrong form, reads as NULL, 0 or false. */
#pragma once

#include "base/json.h"
#include "base/memory.h"

typedef struct {
    json_t *object;
    Arena *arena; /* owns what is read; NULL while writing */
} Mapper;

typedef void MapFunction(Mapper *mapper, void *value);

typedef struct {
    const char **items;
    size_t count;
} Texts;

json_t *to_json(MapFunction *map, const void *value);
/* `value` must start out zeroed. */
void from_json(MapFunction *map, const json_t *object, Arena *arena, void *value);
bool is_reading(const Mapper *mapper);

/* These always write their field. */
void map_text_or_null(Mapper *mapper, const char *key, const char **text);
void map_flag(Mapper *mapper, const char *key, bool *flag);
void map_int(Mapper *mapper, const char *key, int *number);
void map_unsigned(Mapper *mapper, const char *key, unsigned *number);
void map_size(Mapper *mapper, const char *key, size_t *size);
void map_count(Mapper *mapper, const char *key, uint64_t *count);
void map_real(Mapper *mapper, const char *key, double *real);
void map_object(Mapper *mapper, const char *key, MapFunction *map, void *value);

/* These leave out a field that is NULL, false or empty. A lone text reads as a list of one. */
void map_text(Mapper *mapper, const char *key, const char **text);
/* For a text that need not be UTF-8, such as a path. */
void map_bytes(Mapper *mapper, const char *key, const char **bytes);
void map_flag_if_set(Mapper *mapper, const char *key, bool *flag);
void map_texts(Mapper *mapper, const char *key, Texts *texts);

/* For a field that may be absent: `if (map_presence(mapper, "code", &has_code)) map_int(...)`. */
bool map_presence(Mapper *mapper, const char *key, bool *is_present);
/* The same where the value itself tells, as when 0 stands for absent. */
bool has_field(const Mapper *mapper, const char *key, bool is_set);

/* An enumeration, by the names of its values. A NULL name is null, and so is an unknown one. */
#define MAP_CHOICE(mapper, key, field, names) \
    do { \
        size_t choice = map_choice(mapper, key, field, names, COUNT_OF(names)); \
        if (is_reading(mapper)) \
            (field) = choice; \
    } while (0)

/* An array of `count` items, each an object. */
#define MAP_LIST(mapper, key, map, items, count) \
    do { \
        void *list = map_list(mapper, key, map, items, &(count), sizeof *(items)); \
        if (is_reading(mapper)) \
            (items) = list; \
    } while (0)

size_t map_choice(Mapper *mapper, const char *key, size_t choice, const char *const *names,
                  size_t count);
void *map_list(Mapper *mapper, const char *key, MapFunction *map, void *items, size_t *count,
               size_t item_size);

/* A copy that the arena owns, or NULL for anything but a string. */
const char *kept_text(Arena *arena, const json_t *value);
/* JSON holds only Unicode, so each byte becomes the character of the same number. */
json_t *bytes_as_characters(const char *bytes);
char *characters_as_bytes(const char *text);
json_t *texts_json(Texts texts);
Texts texts_of_json(Arena *arena, const json_t *value);
/* The name, or "name (2)" and so on where `used`, an object, has it already. Adds it there. */
char *number_apart(json_t *used, const char *name);
bool texts_have(Texts texts, const char *text);
/* Adds a text without copying it. The arena owns the list. */
void add_text(Arena *arena, Texts *texts, const char *text);
