/* The shape of a launch, and the limits that it must keep. */
#pragma once

#include <jansson.h>

#include "base/text.h"

enum { MAX_DIMS = 3 };

/* A range with no dimensions stands for NULL. */
typedef struct {
    unsigned dims;
    uint64_t size[MAX_DIMS];
} Range;

#define RANGE(...) ((Range){sizeof((uint64_t[]){__VA_ARGS__}) / sizeof(uint64_t), {__VA_ARGS__}})
#define NULL_RANGE ((Range){0})

typedef struct {
    Range global, local, offset;
} Geometry;

typedef struct {
    unsigned version; /* 0 where the device's version string is unreadable */
    unsigned address_bits;
    uint64_t max_group;
    uint64_t max_side[MAX_DIMS];
    uint64_t local_bytes;
} DeviceLimits;

typedef struct {
    uint64_t max_group;
    Range required; /* reqd_work_group_size, with all three sides */
    uint64_t local_bytes;
    bool is_non_uniform; /* built as OpenCL C 2.0 or later, on a device that allows it */
    bool has_uniform_option;
    bool has_unset_argument;
} KernelLimits;

/* The limits of a device as results.json describes it. */
DeviceLimits device_limits_from_json(const json_t *device);
uint64_t largest_device_size(const DeviceLimits *device);

/* The size in a dimension; 1 beyond the range's own. */
uint64_t range_side(Range range, unsigned dimension);
/* As reqd_work_group_size states a group. */
Range with_three_sides(Range range);
/* The offset in a dimension; 0 where the launch has none. */
uint64_t offset_in(Geometry geometry, unsigned dimension);
/* The product of the sides, or UINT64_MAX where that overflows. */
uint64_t range_volume(Range range);
bool sides_fit(const DeviceLimits *device, Range group);
/* "558x328" */
Label range_label(Range range);
/* "global 558x328, local 4x4" */
Label geometry_label(Geometry geometry);
json_t *range_json(Range range);
Range range_of_json(const json_t *sizes);

/* Groups whose sides all fit the device, in as few dimensions as possible. */
Range largest_group_within(const DeviceLimits *device, uint64_t items);
/* NULL_RANGE where the sides allow no such group. */
Range smallest_group_above(const DeviceLimits *device, uint64_t items);
