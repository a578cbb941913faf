#include "base/json.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/terminal.h"

json_t *json_bytes(const char *bytes, size_t length)
{
    char *valid = valid_utf8(bytes, length);
    json_t *value = json_string_nocheck(valid);
    free(valid);
    return value;
}

json_t *json_text(const char *text)
{
    return text ? json_bytes(text, strlen(text)) : json_null();
}

json_t *json_count(uint64_t count)
{
    return count <= INT64_MAX ? json_integer((json_int_t)count)
                              : json_string(label("%" PRIu64, count).text);
}

uint64_t count_of_json(const json_t *value)
{
    return json_is_string(value) ? strtoull(json_string_value(value), NULL, 10)
                                 : (uint64_t)json_integer_value(value);
}

const char *text_of_json(const json_t *value)
{
    const char *text = json_string_value(value);
    return text ? text : "";
}

json_t *get(const json_t *object, const char *key)
{
    return json_object_get(object, key);
}

const char *get_text(const json_t *object, const char *key)
{
    return text_of_json(get(object, key));
}

uint64_t get_count(const json_t *object, const char *key)
{
    return count_of_json(get(object, key));
}

bool get_flag(const json_t *object, const char *key)
{
    json_t *value = get(object, key);
    return json_is_true(value);
}

void put(json_t *object, const char *key, json_t *value)
{
    json_object_set_new(object, key, value);
}

void put_text(json_t *object, const char *key, const char *text)
{
    put(object, key, json_text(text));
}

void put_format(json_t *object, const char *key, const char *pattern, ...)
{
    FORMAT_ARGUMENTS(text, pattern);
    put_text(object, key, text);
    free(text);
}

void put_field_of(json_t *object, const char *key, const json_t *from)
{
    if (get(from, key))
        json_object_set(object, key, get(from, key));
}

bool array_has_text(const json_t *array, const char *text)
{
    FOR_EACH (item, array)
        if (equal(text_of_json(item), text))
            return true;
    return false;
}

json_t *find_by(const json_t *array, const char *key, const char *text)
{
    FOR_EACH (item, array)
        if (equal(get_text(item, key), text))
            return item;
    return NULL;
}

char *json_line(const json_t *value)
{
    char *json = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
    char *line = format("%s\n", json);
    free(json);
    return line;
}

void print_json(const json_t *value)
{
    char *text = json_dumps(value, JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_ENCODE_ANY);
    print_verbatim("%s\n", text);
    free(text);
}

json_t *parse_json_or_die(const char *text, const char *file_name)
{
    json_error_t error;
    json_t *value = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    if (!value)
        die("%s:%d: not valid JSON: %s", file_name, error.line, error.text);
    return value;
}

json_t *read_json_or_die(const char *path, uint64_t size_limit)
{
    char *text = read_text_or_die(path, size_limit);
    json_t *value = parse_json_or_die(text, path);
    free(text);
    return value;
}
