/* A named value in a step: an argument of a call, or an observation. */
#pragma once

#include "base/mapper.h"
#include "model/case.h"
#include "model/data.h"
#include "model/geometry.h"
#include "model/quantity.h"

/* A longer list of values lies in a file beside the JSON. */
enum { LONGEST_LIST_IN_JSON = 1024 };

typedef struct {
    Data data;
    /* Where `data.values` is NULL: the file that holds them, from the results' folder. Without one
     * they were not kept. */
    const char *stored;
} RecordedData;

typedef enum {
    VALUE_NULL,
    VALUE_NUMBER,
    VALUE_NEGATIVE, /* `number` holds an int64_t */
    VALUE_FLAG,
    VALUE_TEXT, /* also the name of an object */
    VALUE_NAMES,
    VALUE_SIZES,
    VALUE_DATA,
    VALUE_HEADER,
} ValueKind;

typedef struct {
    const char *key;
    ValueKind kind;
    const char *spelling; /* of a number that OpenCL's headers have a name for */
    union {
        uint64_t number;
        const char *text;
        Texts names;
        Range sizes;
        RecordedData recorded;
        Header header;
    };
    const Quantity *origin; /* how a number was worked out, or how the case spelt it; or NULL */
} Value;

typedef struct {
    Value *items;
    size_t count;
} Values;

/* NULL where there is none of that name. */
const Value *find_value(Values values, const char *key);

/* The values are the members of the object `key`. */
void map_values(Mapper *mapper, const char *key, Values *values);
/* Adds `spellings`, `origins`, and `exact` for texts that are not UTF-8. Call it after
 * map_values(). */
void map_details_of_values(Mapper *mapper, Values *values);
MapFunction map_recorded_data;
void map_element(Mapper *mapper, const char *key, Type type, uint64_t *bits);
/* A list of data->value_count elements of data->type. */
void map_elements(Mapper *mapper, const char *key, Data *data);
void map_type(Mapper *mapper, const char *key, Type *type);
