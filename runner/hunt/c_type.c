#include "hunt/c_type.h"

#include "base/memory.h"

CType number_type(Type element, unsigned lanes)
{
    return (CType){element, lanes};
}

CType scalar_type(Type element)
{
    return number_type(element, 1);
}

CType item_type(CType type)
{
    type.length = 0;
    type.is_pointer = false;
    return type;
}

CType pointer_to(CType type)
{
    type.length = 0;
    type.is_pointer = true;
    return type;
}

const Record *record_of(const Records *records, CType type)
{
    return &records->items[type.record - 1];
}

CType member_type(const Records *records, CType record, unsigned member)
{
    CType type = record_of(records, record)->members[member];
    type.space = record.space;
    type.is_volatile = record.is_volatile;
    type.is_const = record.is_const;
    return type;
}

CType value_type(CType type)
{
    return type.is_pointer ? type : (CType){type.element, type.lanes, type.record, type.length};
}

bool is_void(CType type)
{
    return !type.lanes && !type.record;
}

bool is_number(CType type)
{
    return type.lanes && !type.length && !type.is_pointer;
}

bool is_scalar(CType type)
{
    return is_number(type) && type.lanes == 1;
}

bool is_integer(CType type)
{
    return is_number(type) && type.element != TYPE_FLOAT;
}

bool is_record(CType type)
{
    return type.record && !type.length && !type.is_pointer;
}

bool is_union(const Records *records, CType type)
{
    return is_record(type) && record_of(records, type)->is_union;
}

bool is_shared(CType type)
{
    return type.space == SPACE_GLOBAL || type.space == SPACE_LOCAL;
}

bool is_writable(CType type)
{
    return !type.is_const && type.space != SPACE_CONSTANT;
}

bool is_same_type(CType a, CType b)
{
    return a.lanes == b.lanes && (!a.lanes || a.element == b.element) && a.record == b.record &&
           a.length == b.length && a.is_pointer == b.is_pointer;
}

unsigned initialized_count(const Records *records, CType type)
{
    if (type.length)
        return type.length;
    return is_union(records, type) ? 1 : record_of(records, type)->member_count;
}

CType initialized_type(const Records *records, CType type, unsigned index)
{
    return type.length ? item_type(type) : member_type(records, type, index);
}

static size_t alignment_of(const Records *records, CType type)
{
    if (!type.record)
        return size_in_memory(records, item_type(type));
    const Record *record = record_of(records, type);
    size_t alignment = 1;
    for (unsigned i = 0; i < record->member_count; i++)
        alignment = MAX_OF(alignment, alignment_of(records, record->members[i]));
    return alignment;
}

static size_t aligned(size_t offset, size_t alignment)
{
    return alignment ? (offset + alignment - 1) / alignment * alignment : offset;
}

size_t member_offset(const Records *records, CType record, unsigned member)
{
    const Record *layout = record_of(records, record);
    if (layout->is_union || member == 0)
        return 0;
    size_t end_of_previous = member_offset(records, record, member - 1) +
                             size_in_memory(records, layout->members[member - 1]);
    return aligned(end_of_previous, alignment_of(records, layout->members[member]));
}

size_t size_in_memory(const Records *records, CType type)
{
    if (type.length)
        return type.length * size_in_memory(records, item_type(type));
    if (!type.record)
        return type_size(type.element) * (type.lanes == 3 ? 4 : type.lanes);
    const Record *record = record_of(records, type);
    size_t end = 0;
    for (unsigned i = 0; i < record->member_count; i++) {
        size_t end_of_member =
            member_offset(records, type, i) + size_in_memory(records, record->members[i]);
        end = MAX_OF(end, end_of_member);
    }
    return aligned(end, alignment_of(records, type));
}

/* A device's size_t has at least 32 bits, and a valid kernel does not rely on more. */
unsigned bits_in(Type element)
{
    return element == TYPE_SIZE ? 32 : 8 * (unsigned)type_size(element);
}

Type signed_twin(Type element)
{
    unsigned bits = bits_in(element);
    return bits == 8 ? TYPE_CHAR : bits == 16 ? TYPE_SHORT : bits == 32 ? TYPE_INT : TYPE_LONG;
}

Type unsigned_twin(Type element)
{
    unsigned bits = bits_in(element);
    return bits == 8 ? TYPE_UCHAR : bits == 16 ? TYPE_USHORT : bits == 32 ? TYPE_UINT : TYPE_ULONG;
}

Label number_name(CType type)
{
    const char *element = type_name(type.element);
    return type.lanes == 1 ? label("%s", element) : label("%s%u", element, type.lanes);
}
