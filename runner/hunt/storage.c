/* Memory that knows which bytes were never written, and who has touched the shared ones. */
#include <string.h>

#include "hunt/machine.h"

enum { SEVERAL = UINT8_MAX };

/* The last accesses of one kind to one byte. Groups are counted from 1, so that 0 is none. */
typedef struct {
    uint8_t group, item;
    uint16_t phase;
} Touch;

struct Trace {
    Touch touches[ACCESS_COUNT];
};

_Noreturn void object_to(Machine *machine, FlawKind kind, Node *node, const char *reason)
{
    Flaw *flaw = &machine->result.flaw;
    *flaw = (Flaw){kind, reason, node, machine->statement, flaw->wanted};
    longjmp(machine->escape, 1);
}

void *machine_memory(Machine *machine, size_t bytes)
{
    return arena_keep(&machine->result.arena, allocate(bytes));
}

Location whole_region(Machine *machine, const Node *declaration, size_t size)
{
    Region *region = &machine->variables[declaration->name].region;
    if (!region->bytes) {
        CType type = declaration->type;
        size_t copies = type.space == SPACE_PRIVATE ? machine->group_size : 1;
        *region = (Region){machine_memory(machine, copies * size * sizeof(Byte)), size,
                           .space = type.space, .function = machine->function};
        if (is_shared(type) && is_writable(type))
            region->traces = machine_memory(machine, size * sizeof(Trace));
    }
    return (Location){region, .end = region->size};
}

void forget_local_memory(Machine *machine)
{
    for (unsigned name = 0; name < machine->tree->name_count; name++) {
        Region *region = &machine->variables[name].region;
        if (region->space != SPACE_LOCAL)
            continue;
        set_unknown(region->bytes, region->size);
        if (region->traces)
            memset(region->traces, 0, region->size * sizeof(Trace));
    }
}

/* Nothing orders two groups. Within one, only a barrier with the space's fence does. */
static bool is_unordered(Touch earlier, Touch now)
{
    return earlier.group &&
           (earlier.group != now.group || (earlier.phase == now.phase && earlier.item != now.item));
}

/* Reads go together, and so do atomic functions of one kind, whose order leaves no trace. */
static void trace_access(Machine *machine, Node *node, Trace *trace, Touch now, Access access)
{
    for (Access other = 0; other < ACCESS_COUNT; other++)
        if ((other != access || access == WRITES) && is_unordered(trace->touches[other], now))
            object_to(machine, FLAW_ACCESS, node, "two items race for the same memory");
    Touch *kept = &trace->touches[access];
    if (!is_unordered(*kept, now))
        *kept = now;
    else if (kept->group != now.group)
        kept->group = SEVERAL;
    else
        kept->item = SEVERAL;
}

/* C does not say in which order the parts of an expression are worked out. So a function that one
 * calls may write only its own variables, and those of the functions that it calls in turn. */
static bool is_seen_by_caller(const Machine *machine, const Region *region)
{
    if (region->space != SPACE_PRIVATE)
        return true;
    Node *const *function = machine->tree->program->children;
    while (*function != machine->caller && *function != region->function)
        function++;
    return *function == machine->caller;
}

Byte *access_bytes(Machine *machine, Node *node, Location where, size_t size, Access access)
{
    Region *region = where.region;
    if (where.at + size > where.end)
        object_to(machine, FLAW_ACCESS, node, "an access is out of bounds");
    if (access != READS && machine->caller && is_seen_by_caller(machine, region))
        object_to(machine, FLAW_CONTROL, node, "an expression has a side effect");
    region->reached = MAX_OF(region->reached, where.at + size);
    for (size_t i = 0; region->traces && i < size; i++) {
        Touch now = {(uint8_t)(machine->group + 1), (uint8_t)machine->item,
                     (uint16_t)machine->phases[region->space]};
        trace_access(machine, node, &region->traces[where.at + i], now, access);
    }
    size_t copy = region->space == SPACE_PRIVATE ? machine->item : 0;
    return region->bytes + copy * region->size + where.at;
}

void set_unknown(Byte *bytes, size_t size)
{
    memset(bytes, 0, size * sizeof *bytes);
}

Lanes lanes_in_bytes(Machine *machine, Node *node, const Byte *bytes, CType type)
{
    Lanes lanes = {0};
    size_t size = type_size(type.element);
    for (unsigned lane = 0; lane < type.lanes; lane++) {
        for (size_t i = 0; i < size; i++, bytes++) {
            if (!bytes->is_known)
                object_to(machine, FLAW_ACCESS, node, "an uninitialised value is read");
            lanes.at[lane] |= (uint64_t)bytes->value << 8 * i;
        }
        lanes.at[lane] = wrapped(type.element, lanes.at[lane]);
    }
    return lanes;
}

void put_lanes(Byte *bytes, CType type, const Lanes *lanes)
{
    for (unsigned lane = 0; lane < type.lanes; lane++)
        for (size_t i = 0; i < type_size(type.element); i++)
            *bytes++ = (Byte){(uint8_t)(lanes->at[lane] >> 8 * i), true};
}

Computed load_object(Machine *machine, Node *node, Location where, CType type)
{
    size_t size = size_in_memory(&machine->tree->records, type);
    const Byte *bytes = access_bytes(machine, node, where, size, READS);
    if (is_number(type))
        return (Computed){lanes_in_bytes(machine, node, bytes, type)};
    Byte *copy = machine_memory(machine, size * sizeof *copy);
    memcpy(copy, bytes, size * sizeof *copy);
    return (Computed){.record = copy};
}

void store_object(Machine *machine, Node *node, Location where, CType type, const Computed *value)
{
    size_t size = size_in_memory(&machine->tree->records, type);
    Byte *bytes = access_bytes(machine, node, where, size, WRITES);
    if (value->record)
        memcpy(bytes, value->record, size * sizeof *bytes);
    else
        put_lanes(bytes, type, &value->lanes);
}
