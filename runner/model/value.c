#include "model/value.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const Value *find_value(Values values, const char *key)
{
    for (size_t i = 0; i < values.count; i++)
        if (equal(values.items[i].key, key))
            return &values.items[i];
    return NULL;
}

void map_type(Mapper *mapper, const char *key, Type *type)
{
    const char *names[TYPE_COUNT];
    for (Type each = 0; each < TYPE_COUNT; each++)
        names[each] = type_name(each);
    MAP_CHOICE(mapper, key, *type, names);
}

static uint64_t element_of_json(Type type, const json_t *element)
{
    if (type == TYPE_FLOAT || type == TYPE_DOUBLE)
        return bits_of_real(type, strtod(text_of_json(element), NULL));
    return bits_of_integer(type == TYPE_HALF ? TYPE_USHORT : type, count_of_json(element));
}

void map_element(Mapper *mapper, const char *key, Type type, uint64_t *bits)
{
    if (is_reading(mapper))
        *bits = element_of_json(type, get(mapper->object, key));
    else
        put(mapper->object, key, element_json(type, *bits));
}

void map_elements(Mapper *mapper, const char *key, Data *data)
{
    Type type = data->type;
    if (!is_reading(mapper)) {
        json_t *list = json_array();
        for (size_t i = 0; i < data->value_count; i++)
            json_array_append_new(list, element_json(type, load_element(type, data->values, i)));
        put(mapper->object, key, list);
        return;
    }
    const json_t *list = get(mapper->object, key);
    data->value_count = json_array_size(list);
    void *elements = arena_keep(mapper->arena, allocate(data->value_count * type_size(type)));
    FOR_EACH (element, list)
        store_element(type, elements, element_index, element_of_json(type, element));
    data->values = elements;
}

static void map_sequence(Mapper *mapper, void *value)
{
    Data *data = value;
    map_count(mapper, "start", &data->start);
    if (is_reading(mapper))
        data->step = get_count(mapper->object, "step");
    else /* signed, so that a falling sequence reads as one */
        put(mapper->object, "step", json_integer((json_int_t)data->step));
    map_count(mapper, "every", &data->every);
    map_count(mapper, "period", &data->period);
}

static void map_random(Mapper *mapper, void *value)
{
    Data *data = value;
    map_count(mapper, "seed", &data->seed);
    map_count(mapper, "range", &data->range);
}

/* As text, which keeps every digit. Zero is left out. */
static void map_exact_real(Mapper *mapper, const char *key, double *real)
{
    uint64_t bits = bits_of_real(TYPE_DOUBLE, *real);
    if (has_field(mapper, key, *real != 0))
        map_element(mapper, key, TYPE_DOUBLE, &bits);
    if (is_reading(mapper))
        *real = real_of_bits(TYPE_DOUBLE, bits);
}

static void map_comparison(Mapper *mapper, Data *data)
{
    if (has_field(mapper, "ulps", data->tolerance.ulps > 0))
        map_count(mapper, "ulps", &data->tolerance.ulps);
    map_exact_real(mapper, "tolerance", &data->tolerance.absolute);
    map_exact_real(mapper, "relative", &data->tolerance.relative);
    map_exact_real(mapper, "ulps_from_exact", &data->tolerance.ulps_from_exact);
    map_flag_if_set(mapper, "signed_zeros", &data->tolerance.has_signed_zeros);
    map_flag_if_set(mapper, "exact_bits", &data->tolerance.is_exact);
    map_flag_if_set(mapper, "padded", &data->is_padded);
}

void map_recorded_data(Mapper *mapper, void *value)
{
    RecordedData *recorded = value;
    Data *data = &recorded->data;
    map_type(mapper, "type", &data->type);
    map_size(mapper, "count", &data->count);
    if (is_reading(mapper))
        data->kind = get(mapper->object, "fill")       ? DATA_FILL
                     : get(mapper->object, "sequence") ? DATA_SEQUENCE
                     : get(mapper->object, "random")   ? DATA_RANDOM
                                                       : DATA_VALUES;
    if (data->kind == DATA_FILL)
        map_element(mapper, "fill", data->type, &data->fill);
    else if (data->kind == DATA_SEQUENCE)
        map_object(mapper, "sequence", map_sequence, data);
    else if (data->kind == DATA_RANDOM)
        map_object(mapper, "random", map_random, data);
    else if (has_field(mapper, "values", data->values != NULL))
        map_elements(mapper, "values", data);
    map_text(mapper, "stored", &recorded->stored);
    if (recorded->stored)
        map_size(mapper, "stored_count", &data->value_count);
    map_comparison(mapper, data);
}

static void map_header(Mapper *mapper, void *value)
{
    Header *header = value;
    map_text(mapper, "folder", &header->folder);
    map_text(mapper, "name", &header->name);
    map_text(mapper, "text", &header->text);
}

static json_t *value_json(const Value *value)
{
    switch (value->kind) {
    case VALUE_NUMBER:
        return json_count(value->number);
    case VALUE_NEGATIVE:
        return json_integer((json_int_t)value->number);
    case VALUE_FLAG:
        return json_boolean(value->number);
    case VALUE_TEXT:
        return json_text(value->text);
    case VALUE_NAMES:
        return texts_json(value->names);
    case VALUE_SIZES:
        return range_json(value->sizes);
    case VALUE_DATA:
        return to_json(map_recorded_data, &value->recorded);
    case VALUE_HEADER:
        return to_json(map_header, &value->header);
    default:
        return json_null();
    }
}

static Value value_of_json(Arena *arena, const json_t *json)
{
    Value value = {0};
    if (json_is_integer(json)) {
        value.kind = json_integer_value(json) < 0 ? VALUE_NEGATIVE : VALUE_NUMBER;
        value.number = count_of_json(json);
    } else if (json_is_boolean(json)) {
        value = (Value){.kind = VALUE_FLAG, .number = json_is_true(json)};
    } else if (json_is_string(json)) {
        value = (Value){.kind = VALUE_TEXT, .text = kept_text(arena, json)};
    } else if (isalpha((unsigned char)*text_of_json(json_array_get(json, 0)))) {
        value = (Value){.kind = VALUE_NAMES, .names = texts_of_json(arena, json)};
    } else if (json_is_array(json)) {
        value = (Value){.kind = VALUE_SIZES, .sizes = range_of_json(json)};
    } else if (get(json, "folder")) {
        value = (Value){.kind = VALUE_HEADER, .header = {0}};
        from_json(map_header, json, arena, &value.header);
    } else if (json_is_object(json)) {
        value = (Value){.kind = VALUE_DATA, .recorded = {.stored = NULL}};
        from_json(map_recorded_data, json, arena, &value.recorded);
    }
    return value;
}

void map_values(Mapper *mapper, const char *key, Values *values)
{
    if (!is_reading(mapper)) {
        json_t *members = json_object();
        for (size_t i = 0; i < values->count; i++)
            put(members, values->items[i].key, value_json(&values->items[i]));
        put(mapper->object, key, members);
        return;
    }
    json_t *members = get(mapper->object, key), *member;
    values->items = arena_keep(mapper->arena, allocate(json_object_size(members) * sizeof(Value)));
    const char *name;
    json_object_foreach (members, name, member) {
        Value *value = &values->items[values->count++];
        *value = value_of_json(mapper->arena, member);
        value->key = arena_keep(mapper->arena, copy_text(name));
    }
}

static bool is_utf8(const char *text)
{
    char *valid = valid_utf8(text, strlen(text));
    bool is_unchanged = equal(valid, text);
    free(valid);
    return is_unchanged;
}

static void put_member(json_t *object, const char *key, const char *member, json_t *value)
{
    if (!get(object, key))
        put(object, key, json_object());
    put(get(object, key), member, value);
}

static const Quantity *origin_of_json(Arena *arena, const json_t *json)
{
    if (!json)
        return NULL;
    Quantity *origin = arena_keep(arena, allocate(sizeof *origin));
    from_json(map_quantity, json, arena, origin);
    return origin;
}

void map_details_of_values(Mapper *mapper, Values *values)
{
    json_t *object = mapper->object;
    for (size_t i = 0; i < values->count; i++) {
        Value *value = &values->items[i];
        if (is_reading(mapper)) {
            value->spelling = kept_text(mapper->arena, get(get(object, "spellings"), value->key));
            const char *exact = get_text(get(object, "exact"), value->key);
            if (*exact && value->kind == VALUE_TEXT)
                value->text = arena_keep(mapper->arena, characters_as_bytes(exact));
            value->origin = origin_of_json(mapper->arena, get(get(object, "origins"), value->key));
            continue;
        }
        if (value->origin)
            put_member(object, "origins", value->key, to_json(map_quantity, value->origin));
        if (value->spelling)
            put_member(object, "spellings", value->key, json_text(value->spelling));
        if (value->kind == VALUE_TEXT && !is_utf8(value->text))
            put_member(object, "exact", value->key, bytes_as_characters(value->text));
    }
}
