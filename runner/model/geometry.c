#include "model/geometry.h"

#include "base/json.h"
#include "base/memory.h"
#include "model/rules.h"

/* Bounds the search for a group's shape, whatever a driver claims. */
enum { LONGEST_SEARCHED_SIDE = 1024 };

DeviceLimits device_limits_from_json(const json_t *device)
{
    const json_t *limits = get(device, "limits");
    DeviceLimits result = {
        .version = parse_opencl_version(get_text(device, "version"), "OpenCL "),
        .address_bits = (unsigned)get_count(limits, "address_bits"),
        .max_group = get_count(limits, "max_work_group_size"),
        .local_bytes = get_count(limits, "local_mem_size"),
    };
    for (size_t d = 0; d < MAX_DIMS; d++)
        result.max_side[d] = count_of_json(json_array_get(get(limits, "max_work_item_sizes"), d));
    return result;
}

uint64_t largest_device_size(const DeviceLimits *device)
{
    return device->address_bits == 32 ? UINT32_MAX : UINT64_MAX;
}

uint64_t range_side(Range range, unsigned dimension)
{
    return dimension < range.dims && dimension < MAX_DIMS ? range.size[dimension] : 1;
}

Range with_three_sides(Range range)
{
    return range.dims ? RANGE(range_side(range, 0), range_side(range, 1), range_side(range, 2))
                      : range;
}

uint64_t offset_in(Geometry geometry, unsigned dimension)
{
    return dimension < geometry.offset.dims ? geometry.offset.size[dimension] : 0;
}

uint64_t range_volume(Range range)
{
    uint64_t volume = 1;
    for (unsigned d = 0; d < MAX_DIMS; d++) {
        uint64_t side = range_side(range, d);
        volume = side && volume > UINT64_MAX / side ? UINT64_MAX : volume * side;
    }
    return volume;
}

bool sides_fit(const DeviceLimits *device, Range group)
{
    for (unsigned d = 0; d < MAX_DIMS; d++)
        if (range_side(group, d) > device->max_side[d])
            return false;
    return true;
}

Label range_label(Range range)
{
    Label joined = label("%s", range.dims ? "" : "NULL");
    for (unsigned d = 0; d < range.dims; d++)
        joined = label("%s%s%" PRIu64, joined.text, d ? "x" : "", range_side(range, d));
    return joined;
}

Label geometry_label(Geometry geometry)
{
    return label("global %s, local %s%s%s", range_label(geometry.global).text,
                 range_label(geometry.local).text, geometry.offset.dims ? ", offset " : "",
                 geometry.offset.dims ? range_label(geometry.offset).text : "");
}

json_t *range_json(Range range)
{
    json_t *sizes = range.dims ? json_array() : json_null();
    for (unsigned d = 0; d < range.dims; d++)
        json_array_append_new(sizes, json_count(range_side(range, d)));
    return sizes;
}

Range range_of_json(const json_t *sizes)
{
    Range range = {(unsigned)json_array_size(sizes)};
    for (size_t d = 0; d < MAX_DIMS; d++)
        range.size[d] = count_of_json(json_array_get(sizes, d));
    return range;
}

static Range group_of(uint64_t x, uint64_t y, uint64_t z)
{
    return (Range){z > 1 ? 3 : y > 1 ? 2 : 1, {x, y, z}};
}

static uint64_t searched_side(const DeviceLimits *device, unsigned dimension)
{
    return MIN_OF(device->max_side[dimension], LONGEST_SEARCHED_SIDE);
}

Range largest_group_within(const DeviceLimits *device, uint64_t items)
{
    Range best = RANGE(1);
    for (uint64_t z = 1; z <= searched_side(device, 2); z++)
        for (uint64_t y = 1; y <= searched_side(device, 1) && y * z <= items; y++) {
            Range group = group_of(MIN_OF(items / (y * z), device->max_side[0]), y, z);
            if (range_volume(group) > range_volume(best))
                best = group;
        }
    return best;
}

Range smallest_group_above(const DeviceLimits *device, uint64_t items)
{
    Range best = NULL_RANGE;
    for (uint64_t z = 1; z <= searched_side(device, 2); z++)
        for (uint64_t y = 1; y <= searched_side(device, 1); y++) {
            Range group = group_of(items / (y * z) + 1, y, z);
            if (range_volume(group) > items && sides_fit(device, group) &&
                (!best.dims || range_volume(group) < range_volume(best)))
                best = group;
        }
    return best;
}
