/* What the host hands to a kernel, and what it reads back. */
#include "hunt/machine.h"
#include "hunt/random.h"

static uint64_t first_contents(const Node *buffer, size_t index)
{
    Type type = buffer->type.element;
    if (buffer->value <= HOLDS_A_COUNT)
        return lane_of(type, buffer->value == HOLDS_ZEROS ? 0 : (int)(index % 100) + 1);
    Random random = {buffer->value + index};
    return buffer->value % 2 ? random_lane(&random, type) : lane_of(type, (int)roll(&random, 10));
}

Location buffer_of(Machine *machine, Node *buffer)
{
    CType lane = scalar_type(buffer->type.element);
    size_t count = (size_t)buffer->buffer_length * buffer->type.lanes;
    size_t size = type_size(lane.element);
    Location where = whole_region(machine, buffer, count * size);
    bool is_from_the_host = machine->group == 0 && buffer->type.space != SPACE_LOCAL;
    for (size_t i = 0; i < count && is_from_the_host; i++)
        put_lanes(where.region->bytes + i * size, lane, &(Lanes){{first_contents(buffer, i)}});
    return where;
}

Contents contents_of(Machine *machine, Node *parameter)
{
    const Region *region = &machine->variables[parameter->name].region;
    CType type = parameter->type, lane = scalar_type(type.element);
    size_t size = type_size(type.element);
    size_t count = type.is_pointer ? MAX_OF(region->reached / size, type.lanes) : type.lanes;
    void *before = machine_memory(machine, count * size);
    void *after = machine_memory(machine, count * size);
    Lanes argument =
        type.is_pointer ? (Lanes){0} : evaluate_as(machine, parameter->children[0], type).lanes;
    bool is_output = type.is_pointer && type.space == SPACE_GLOBAL && is_writable(type);
    for (size_t i = 0; i < count; i++) {
        store_element(type.element, before, i,
                      type.is_pointer ? first_contents(parameter, i) : argument.at[i]);
        if (is_output)
            store_element(type.element, after, i,
                          lanes_in_bytes(machine, parameter, region->bytes + i * size, lane).at[0]);
    }
    return (Contents){values(type.element, count, before),
                      values(type.element, is_output ? count : 0, after)};
}
