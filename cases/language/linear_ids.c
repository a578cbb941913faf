#include "types.h"

typedef struct {
    Program *program;
    Geometry geometry;
} Job;

static uint64_t local_linear_id(Geometry geometry, uint64_t place)
{
    uint64_t id = 0, step = 1;
    for (unsigned d = 0; d < geometry.global.dims; d++) {
        uint64_t size = geometry.global.size[d], side = geometry.local.size[d], at = place % size;
        id += step * (at % side);
        step *= MIN_OF(side, size - at / side * side);
        place /= size;
    }
    return id;
}

static void check_ids_of(Test *t, const void *argument)
{
    const Job *job = argument;
    Range global = job->geometry.global, local = job->geometry.local;
    Kernel *kernel = kernel_of(t, job->program, "linear_ids");
    require(t, group_fits(t, kernel, local), "The device has no such groups.");
    for (unsigned d = 0; d < global.dims; d++)
        require(t, global.size[d] % local.size[d] == 0 || kernel->limits.is_non_uniform,
                "The device's groups are uniform.");
    size_t items = range_volume(global);
    Buffer *out = set_output(t, kernel, 0, TYPE_UINT, 3 * items);
    launch(t, kernel, job->geometry);

    Data local_ids = blank(t, TYPE_UINT, items);
    for (size_t i = 0; i < items; i++)
        put_element(local_ids, i, local_linear_id(job->geometry, i));
    uint64_t digits = 100 * range_side(local, 0) + 10 * range_side(local, 1) + range_side(local, 2);
    expect_data(t, "get_global_linear_id", out, sequence(TYPE_UINT, items, 0, 1));
    expect_data_at(t, "get_local_linear_id", out, items, local_ids);
    expect_data_at(t, "get_enqueued_local_size", out, 2 * items, fill(TYPE_UINT, items, digits));
}

static void check_any_dimension(Test *t, const void *program)
{
    Kernel *kernel = kernel_of(t, (Program *)program, "enqueued_size_by_item");
    require(t, group_fits(t, kernel, RANGE(5)), "The device has no groups of 5.");
    Buffer *out = set_output(t, kernel, 0, TYPE_UINT, 5);
    launch(t, kernel, (Geometry){.global = RANGE(5), .local = RANGE(5)});
    expect_data(t, "get_enqueued_local_size", out, UINTS(5, 1, 1, 1, 1));
}

static void linear_ids(Test *t)
{
    const Geometry geometries[] = {

        {RANGE(6, 10), RANGE(3, 5), RANGE(4, 9)},
        {RANGE(6, 4, 8), RANGE(3, 2, 4), RANGE(7, 1, 3)},
        {RANGE(23), RANGE(7), RANGE(5)},
        {RANGE(8, 5, 7), RANGE(3, 2, 4), RANGE(7, 1, 3)},
    };
    Program *program = build_program(t, "language_linear_ids", require_feature(t, NULL));
    program->keeps_state = false; /* it has no variables */
    for (size_t i = 0; i < COUNT_OF(geometries); i++)
        run_part(t, geometry_label(geometries[i]).text, check_ids_of,
                 &(Job){program, geometries[i]});
    run_part(t, "Dimensions 0 to 4, chosen at run time", check_any_dimension, program);
}

static const Case cases[] = {
    {"language/linear-ids",
     .asks = "Are linear ids and enqueued sizes right with offsets, and in short groups?",
     .story = "Kernels index their data by these numbers, also under an offset.",
     .source = "The OpenCL C specification", .rule = RULE_WI_LINEAR, .run = linear_ids},
};
