/* The host's side of cases/kernels/record_ids.cl. */
#include "harness/test.h"

/* In the order that the kernel writes them, once for each dimension. */
typedef enum {
    FIELD_GLOBAL_SIZE,
    FIELD_OFFSET,
    FIELD_LOCAL_SIZE,
    FIELD_NUM_GROUPS,
    FIELD_LOCAL_ID,
    FIELD_GROUP_ID,
    FIELD_COUNT
} Field;

/* Beyond this a launch is only ever tried for its refusal. */
enum { MOST_RECORDED_ITEMS = 1 << 20 };

typedef struct {
    Test *t;
    Geometry geometry;
    Buffer *seen;
    size_t items;
} Record;

static size_t start_of(const Record *record, unsigned d, Field field)
{
    return (1 + d * FIELD_COUNT + field) * record->items;
}

static void expect_field(const Record *record, unsigned d, Field field, const char *name,
                         Data expected)
{
    Text what = {0};
    for (const char *c = name; *c; c++)
        text_add(&what, "%c", *c == '#' ? (char)('0' + d) : *c);
    expect_data_at(record->t, keep(record->t, text_finish(&what)), record->seen,
                   start_of(record, d, field), expected);
}

/* With a remainder, the last group is smaller and no pattern describes the ids. */
static Data non_uniform_field(const Record *record, unsigned d, Field field, uint64_t stride)
{
    uint64_t global = record->geometry.global.size[d], local = record->geometry.local.size[d];
    uint32_t *list = scratch(record->t, record->items * sizeof *list);
    for (size_t i = 0; i < record->items; i++) {
        uint64_t position = i / stride % global, group = position / local;
        list[i] = (uint32_t)(field == FIELD_LOCAL_ID   ? position % local
                             : field == FIELD_GROUP_ID ? group
                                                       : MIN_OF(local, global - group * local));
    }
    return values(TYPE_UINT, record->items, list);
}

static void expect_explicit_groups(const Record *record, unsigned d, uint64_t stride)
{
    uint64_t global = record->geometry.global.size[d], local = record->geometry.local.size[d];
    size_t items = record->items;
    bool is_uniform = global % local == 0;
    expect_field(record, d, FIELD_LOCAL_SIZE, "get_local_size(#)",
                 is_uniform ? fill(TYPE_UINT, items, local)
                            : non_uniform_field(record, d, FIELD_LOCAL_SIZE, stride));
    expect_field(record, d, FIELD_NUM_GROUPS, "get_num_groups(#)",
                 fill(TYPE_UINT, items, (global + local - 1) / local));
    expect_field(record, d, FIELD_LOCAL_ID, "get_local_id(#)",
                 is_uniform ? cycle(TYPE_UINT, items, 0, stride, local)
                            : non_uniform_field(record, d, FIELD_LOCAL_ID, stride));
    expect_field(record, d, FIELD_GROUP_ID, "get_group_id(#)",
                 is_uniform ? cycle(TYPE_UINT, items, 0, stride * local, global / local)
                            : non_uniform_field(record, d, FIELD_GROUP_ID, stride));
}

/* These hold whatever the driver chose, so a reproducer stays true when its choice changes. */
static void expect_chosen_groups(const Record *record, unsigned d, uint64_t stride)
{
    uint64_t global = record->geometry.global.size[d];
    expect_field(record, d, FIELD_NUM_GROUPS, "get_num_groups(#) * get_local_size(#)",
                 fill(TYPE_UINT, record->items, global));
    expect_field(record, d, FIELD_LOCAL_ID, "get_local_id(#) / get_local_size(#)",
                 fill(TYPE_UINT, record->items, 0));
    expect_field(record, d, FIELD_GROUP_ID, "get_group_id(#) * get_local_size(#) + get_local_id(#)",
                 cycle(TYPE_UINT, record->items, 0, stride, global));
}

static void expect_ids(const Record *record, Range *chosen)
{
    const Geometry *geometry = &record->geometry;
    expect_data(record->t, "get_work_dim()", record->seen,
                fill(TYPE_UINT, record->items, geometry->global.dims));
    uint64_t stride = 1;
    for (unsigned d = 0; d < geometry->global.dims; stride *= geometry->global.size[d++]) {
        expect_field(record, d, FIELD_GLOBAL_SIZE, "get_global_size(#)",
                     fill(TYPE_UINT, record->items, geometry->global.size[d]));
        if (geometry->offset.dims)
            expect_field(record, d, FIELD_OFFSET, "get_global_offset(#)",
                         fill(TYPE_UINT, record->items, geometry->offset.size[d]));
        if (geometry->local.dims)
            expect_explicit_groups(record, d, stride);
        else
            expect_chosen_groups(record, d, stride);
        if (chosen) {
            chosen->dims = d + 1;
            chosen->size[d] =
                peek(record->t, record->seen, TYPE_UINT, start_of(record, d, FIELD_LOCAL_SIZE));
        }
    }
}

bool check_ids(Test *t, Kernel *record_ids, Geometry geometry, Range *chosen)
{
    next_part(t);
    Range global = geometry.global;
    uint64_t volume = range_volume(global);
    bool is_recorded = volume > 0 && volume <= MOST_RECORDED_ITEMS;
    Record record = {t, geometry, .items = is_recorded ? (size_t)volume : 0};
    uint32_t sizes[4] = {0, 0, 0, global.dims}, offsets[4] = {0, 0, 0, !geometry.local.dims};
    for (unsigned d = 0; d < MAX_DIMS; d++) {
        sizes[d] = is_recorded ? (uint32_t)range_side(global, d) : 0;
        offsets[d] = (uint32_t)offset_in(geometry, d);
    }

    Buffer *runs = buffer(t, fill(TYPE_UINT, record.items + 1, 0));
    set_buffer(t, record_ids, 0, runs);
    record.seen = set_output(t, record_ids, 1, TYPE_UINT, start_of(&record, global.dims, 0) + 1);
    set_value(t, record_ids, 2, values(TYPE_UINT, 4, sizes));
    set_value(t, record_ids, 3, values(TYPE_UINT, 4, offsets));
    if (!launch(t, record_ids, geometry))
        return false;
    if (volume > MOST_RECORDED_ITEMS || range_volume(geometry.local) == 0)
        return true;

    Stance stance = t->stance;
    Range required = record_ids->limits.required;
    if (required.dims && !geometry.local.dims && device(t)->limits.version < 200)
        for (unsigned d = 0; d < global.dims; d++) /* ND-REQD-NULL */
            expect_field(&record, d, FIELD_LOCAL_SIZE, "get_local_size(#)",
                         fill(TYPE_UINT, record.items, required.size[d]));
    if (stance.rule != RULE_ND_NONUNIFORM && volume)
        t->stance.rule = RULE_WI_IDENTITIES;
    expect_data_at(t, "The flag for an item outside the range", runs, record.items,
                   fill(TYPE_UINT, 1, 0));
    if (volume) {
        expect_data(t, "The number of times that each item ran", runs,
                    fill(TYPE_UINT, record.items, 1));
        expect_ids(&record, chosen);
    }
    t->stance = stance;
    if (t->outcome.symptom == SYMPTOM_RIGHT && !t->outcome.has_code) {
        t->outcome.stance.rule = stance.rule;
        summarize(t, "%s ran, and every item saw the right ids and sizes.",
                  label("G%s", geometry_label(geometry).text + 1).text);
    }
    return true;
}
