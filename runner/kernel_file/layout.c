#include "kernel_file/layout.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { LARGEST_STRUCT = 65536, DEEPEST_STRUCT = 8 };

static const char too_large[] = "a struct may have 64 KiB and be nested 8 deep, unlike";

static bool pass_over(const char **at, const char *word)
{
    bool is_there = starts_with(*at, word);
    *at += is_there ? strlen(word) : 0;
    return is_there;
}

static size_t take_number(const char **at)
{
    char *end;
    unsigned long number = strtoul(*at, &end, 10);
    *at = end;
    return MIN_OF(number, LARGEST_STRUCT + 1);
}

static void add_slot(Layout *layout, Type type, size_t offset)
{
    layout->slots = grow(layout->slots, layout->slot_count, sizeof(Slot));
    layout->slots[layout->slot_count++] = (Slot){type, offset};
}

static size_t rounded_up(size_t size, size_t alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

/* A 3-vector lists three values and takes the room of four. */
static const char *take_vector(const char **at, Layout *layout)
{
    for (Type type = 0; type < TYPE_COUNT; type++) {
        if (type == TYPE_SIZE || !pass_over(at, type_name(type)))
            continue;
        bool is_vector = isdigit((unsigned char)**at);
        size_t lanes = is_vector ? take_number(at) : 1;
        if (is_vector && !has_word("2 3 4 8 16", label("%zu", lanes).text))
            break;
        for (size_t lane = 0; lane < lanes; lane++)
            add_slot(layout, type, lane * type_size(type));
        layout->bytes = layout->alignment = (lanes == 3 ? 4 : lanes) * type_size(type);
        return NULL;
    }
    return "unknown type";
}

/* Adds `member`, or an array of it where brackets follow. */
static const char *add_member(const char **at, Layout *layout, const Layout *member)
{
    size_t count = 1;
    if (pass_over(at, "[") && (!(count = take_number(at)) || !pass_over(at, "]")))
        return "an array needs its length, as in int[4], in";
    size_t start = rounded_up(layout->bytes, member->alignment);
    if (start + (uint64_t)count * member->bytes > LARGEST_STRUCT)
        return too_large;
    for (size_t i = 0; i < count * member->slot_count; i++) {
        Slot slot = slot_of(member, i);
        add_slot(layout, slot.type, start + slot.offset);
    }
    layout->bytes = start + count * member->bytes;
    layout->alignment = MAX_OF(layout->alignment, member->alignment);
    return NULL;
}

static const char *take_type(const char **at, Layout *layout, int depth)
{
    bool is_packed = pass_over(at, "packed_struct{");
    if (!is_packed && !pass_over(at, "struct{"))
        return take_vector(at, layout);
    *layout = (Layout){.alignment = 1, .is_struct = true};
    if (depth == DEEPEST_STRUCT)
        return too_large;
    const char *problem;
    do {
        Layout member = {.bytes = 1, .alignment = 1};
        problem = pass_over(at, "pad") ? NULL : take_type(at, &member, depth + 1);
        member.alignment = is_packed ? 1 : member.alignment;
        problem = problem ? problem : add_member(at, layout, &member);
        free(member.slots);
    } while (!problem && pass_over(at, ","));
    layout->bytes = rounded_up(layout->bytes, layout->alignment);
    if (!problem && !(pass_over(at, "}") && layout->slot_count))
        return "a struct lists types and commas, as in struct{char,int}, unlike";
    return problem;
}

const char *parse_layout(const char *type_name, bool is_pixel, Layout *layout)
{
    *layout = (Layout){0};
    const char *problem = take_type(&type_name, layout, 0);
    if (problem || *type_name)
        return problem ? problem : "unknown type";
    if (is_pixel && !layout->is_struct)
        layout->bytes = layout->slot_count * type_size(storage_type(layout));
    return NULL;
}

Type storage_type(const Layout *layout)
{
    return layout->is_struct ? TYPE_UCHAR : layout->slots[0].type;
}

Slot slot_of(const Layout *layout, size_t index)
{
    Slot slot = layout->slots[index % layout->slot_count];
    slot.offset += index / layout->slot_count * layout->bytes;
    return slot;
}

Data random_contents(Type type, size_t count, unsigned index)
{
    return random_data(type, count, 1 + 1000003 * (uint64_t)index,
                       type_is_real(type) ? 1000 : UINT32_MAX);
}
