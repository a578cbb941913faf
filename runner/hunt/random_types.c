#include "hunt/generating.h"

bool wants(Generator *generator, Feature feature, unsigned percent)
{
    return generator->uses[feature] && chance(generator->random, percent);
}

unsigned group_size_of(const Generator *generator)
{
    return (unsigned)range_volume(generator->tree->geometry.local);
}

Type random_integer(Generator *generator)
{
    Random *random = generator->random;
    if (generator->favourite_type != TYPE_FLOAT && chance(random, 40))
        return generator->favourite_type;
    if (wants(generator, USES_NARROW_TYPES, 40))
        return ONE_OF(random, TYPE_CHAR, TYPE_UCHAR, TYPE_SHORT, TYPE_USHORT);
    if (wants(generator, USES_64_BITS, 40))
        return ONE_OF(random, TYPE_LONG, TYPE_ULONG);
    return ONE_OF(random, TYPE_INT, TYPE_UINT);
}

CType random_number_type(Generator *generator)
{
    Type element = wants(generator, USES_FLOATS, 30) ? TYPE_FLOAT : random_integer(generator);
    if (!wants(generator, USES_VECTORS, 45))
        return scalar_type(element);
    if (generator->favourite_lanes > 1 && chance(generator->random, 50))
        return number_type(element, generator->favourite_lanes);
    return number_type(element, ONE_OF(generator->random, 2, 2, 3, 3, 4, 4, 8, 16));
}

CType random_variable_type(Generator *generator)
{
    unsigned records = generator->tree->records.count;
    CType type = random_number_type(generator);
    if (records && chance(generator->random, 30))
        type = (CType){.record = 1 + roll(generator->random, records)};
    if (wants(generator, USES_ARRAYS, 25))
        type.length = type.lanes == 1 ? ONE_OF(generator->random, 2, 3, 4, 5, 8) : 2;
    return type;
}

/* One member read as another shows its bytes, so there is no float and no padding in a union. */
static CType random_union_member(Generator *generator)
{
    CType type = random_number_type(generator);
    if (type.element == TYPE_FLOAT)
        type.element = TYPE_UINT;
    if (type.lanes == 3 || type.lanes > 4)
        type.lanes = 2;
    if (type.lanes == 1 && chance(generator->random, 50))
        type.length = ONE_OF(generator->random, 2, 4);
    return type;
}

static CType random_struct_member(Generator *generator)
{
    CType type = random_variable_type(generator);
    bool is_large = size_in_memory(&generator->tree->records, type) > 64;
    return is_large ? scalar_type(random_integer(generator)) : type;
}

void invent_records(Generator *generator)
{
    Records *records = &generator->tree->records;
    for (unsigned i = 0; i < MOST_RECORDS; i++) {
        Record record = {.is_union = i % 2 == 0};
        if (!wants(generator, record.is_union ? USES_UNIONS : USES_STRUCTS, i < 2 ? 100 : 30))
            continue;
        record.member_count = 2 + roll(generator->random, record.is_union ? 2 : MOST_MEMBERS - 1);
        for (unsigned member = 0; member < record.member_count; member++)
            record.members[member] =
                (record.is_union ? random_union_member : random_struct_member)(generator);
        records->items[records->count++] = record;
    }
}
