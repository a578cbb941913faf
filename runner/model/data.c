#include "model/data.h"

#include "base/json.h"
#include "base/memory.h"

Data fill(Type type, size_t count, uint64_t value)
{
    return (Data){DATA_FILL, type, count, .fill = bits_of_integer(type, value)};
}

Data sentinel(Type type, size_t count)
{
    return (Data){DATA_FILL, type, count, .fill = 0xCDCDCDCDCDCDCDCD >> (64 - 8 * type_size(type))};
}

Data sequence(Type type, size_t count, uint64_t start, uint64_t step)
{
    return (Data){DATA_SEQUENCE, type,       count,          .start = start,
                  .step = step,  .every = 1, .period = count};
}

Data cycle(Type type, size_t count, uint64_t start, uint64_t every, uint64_t period)
{
    return (Data){DATA_SEQUENCE, type,           count,           .start = start,
                  .step = 1,     .every = every, .period = period};
}

Data random_data(Type type, size_t count, uint64_t seed, uint64_t range)
{
    return (Data){DATA_RANDOM, type, count, .seed = seed, .range = range};
}

Data values(Type type, size_t count, const void *array)
{
    return (Data){DATA_VALUES, type, count, .values = array, .value_count = count};
}

/* These formulas are part of the result format: reproducers repeat them. */
uint64_t data_element(const Data *data, size_t index)
{
    switch (data->kind) {
    case DATA_SEQUENCE:
        return bits_of_integer(data->type,
                               data->start + data->step * (index / data->every % data->period));
    case DATA_RANDOM: {
        uint64_t mixed = (index + data->seed) * 0x9E3779B97F4A7C15;
        return bits_of_integer(data->type, (mixed * mixed >> 32) % data->range);
    }
    case DATA_VALUES:
        return load_element(data->type, data->values, index % data->value_count);
    default:
        return data->fill;
    }
}

size_t data_bytes(const Data *data)
{
    return data->count * type_size(data->type);
}

void *data_contents(const Data *data)
{
    void *contents = allocate(data_bytes(data));
    for (size_t i = 0; i < data->count; i++)
        store_element(data->type, contents, i, data_element(data, i));
    return contents;
}
