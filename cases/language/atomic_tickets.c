/* Many items at one atomic object. None of them waits for another. */
#include "rows.h"

enum { ITEMS = 33, GROUPS = 6, DRAWS = ITEMS + ITEMS / 3, ROOM = GROUPS * DRAWS + 1 };

typedef struct {
    const char *name, *statement;
    unsigned tickets; /* for each group */
    bool is_across_groups;
    const char *features[2];
} Contest;

#define IN_THREE_PLACES(name, type, ticket, device_ticket, ...) \
    {name " in local memory", "DRAW(local, " type ", &counter, " ticket ")", DRAWS}, \
        {name " in global memory", "DRAW(global, " type ", counters + group, " ticket ")", DRAWS}, \
    { \
        name " across groups", "DRAW(global, " type ", counters, " device_ticket ")", DRAWS, true, \
        { \
            __VA_ARGS__ \
        } \
    }
#define OLD_CONTESTS(name, ticket) IN_THREE_PLACES(name, "uint", ticket, ticket, NULL)

static const Contest old_contests[] = {
    OLD_CONTESTS("atomic_inc", "atomic_inc(p)"),
    OLD_CONTESTS("atomic_dec", "-atomic_dec(p)"),
    OLD_CONTESTS("atomic_add", "atomic_add(p, 3) / 3"),
    OLD_CONTESTS("atomic_sub", "-atomic_sub(p, 5) / 5"),
};

#define DEVICE_SCOPE "__opencl_c_atomic_scope_device"
#define ACQUIRE_RELEASE "__opencl_c_atomic_order_acq_rel"
#define FETCH(key, scope) "atomic_fetch_" key "_explicit(p, 3, memory_order_relaxed, " scope ") / 3"
#define LOCAL_NOTES \
    "((local atomic_uint *)&counter, local_notes, id, ITEMS, memory_scope_work_group, " \
    "CLK_LOCAL_MEM_FENCE)"
#define GROUP_NOTES \
    "((global atomic_uint *)counters + group, notes + group * ITEMS, id, ITEMS, " \
    "memory_scope_work_group, CLK_GLOBAL_MEM_FENCE)"
#define ALL_NOTES \
    "((global atomic_uint *)counters, notes, get_global_id(0), get_global_size(0), " \
    "memory_scope_device, CLK_GLOBAL_MEM_FENCE)"

static const Contest c11_contests[] = {
    IN_THREE_PLACES("atomic_fetch_add", "atomic_uint", FETCH("add", "memory_scope_work_group"),
                    FETCH("add", "memory_scope_device"), DEVICE_SCOPE),
    {"A flag in local memory", "RACE(local, &counter)", 1},
    {"A flag in global memory", "RACE(global, counters + group)", 1},
    {"A flag that is cleared",
     "global atomic_flag *flag = (global atomic_flag *)notes + get_global_id(0);\n"
     "        atomic_flag_test_and_set_explicit(flag, memory_order_relaxed, "
     "memory_scope_work_group);\n"
     "        atomic_flag_clear_explicit(flag, memory_order_relaxed, memory_scope_work_group);\n"
     "        marks[id] = !atomic_flag_test_and_set_explicit(flag, memory_order_relaxed, "
     "memory_scope_work_group)",
     ITEMS},
    {"atomic_init",
     "local atomic_uint *p = (local atomic_uint *)local_notes + id; atomic_init(p, 1);\n"
     "        marks[id] = atomic_load_explicit(p, memory_order_relaxed, memory_scope_work_group)",
     ITEMS},
    {"Fences around local notes", "BY_FENCES" LOCAL_NOTES, ITEMS},
    {"Fences around global notes", "BY_FENCES" GROUP_NOTES, ITEMS},
    {"Fences across groups", "BY_FENCES" ALL_NOTES, ITEMS, true, {DEVICE_SCOPE}},
    {"Acquiring local notes", "BY_ORDER" LOCAL_NOTES, ITEMS, false, {ACQUIRE_RELEASE}},
    {"Acquiring global notes", "BY_ORDER" GROUP_NOTES, ITEMS, false, {ACQUIRE_RELEASE}},
    {"Acquiring across groups", "BY_ORDER" ALL_NOTES, ITEMS, true, {ACQUIRE_RELEASE, DEVICE_SCOPE}},
};

static void check_contest(Test *t, const void *argument)
{
    const Row *row = argument;
    const Contest *contest = row->subject;
    if (contest->is_across_groups && !contest->features[0])
        judge_by(t, RULE_C_ATOMIC_ACROSS_GROUPS, LOOSELY);
    Kernel *kernel = kernel_for(t, row);
    require(t, group_fits(t, kernel, RANGE(ITEMS)), "The device has no groups of %d.", ITEMS);
    size_t counts = contest->is_across_groups ? 1 : GROUPS, items = (size_t)GROUPS * ITEMS;
    Buffer *marks = buffer(t, fill(TYPE_UINT, counts * ROOM, 0));
    set_buffer(t, kernel, 1, marks);
    set_buffer(t, kernel, 2, buffer(t, fill(TYPE_UINT, GROUPS, 0)));
    set_buffer(t, kernel, 3, buffer(t, fill(TYPE_UINT, items, 0)));
    set_value(t, kernel, 4, INTS(contest->is_across_groups));
    launch(t, kernel, (Geometry){.global = RANGE(items), .local = RANGE(ITEMS)});

    Data expected = blank(t, TYPE_UINT, ROOM);
    for (size_t i = 0; i < (size_t)contest->tickets * GROUPS / counts; i++)
        put_element(expected, i, 1);
    expected.count = counts * ROOM;
    expect_data(t, "The marks", marks, expected);
}

static void run_contests(Test *t, const Contest *contests, size_t count, const char *version)
{
    require(t, !device(t)->is_embedded, "An embedded device may lack atomic_inc.");
    Rows *rows = new_rows(t);
    for (const Contest *each = contests; each < contests + count; each++)
        add_row(t, rows,
                (Row){label("%s", each->name),
                      TYPE_UINT,
                      {each->features[0], each->features[1]},
                      .subject = each},
                "%s", each->statement);
    Label options = label("%s -D ITEMS=%d -D ROOM=%d", version, ITEMS, ROOM);
    run_rows(t, rows, "language_tickets", trim(options.text), check_contest);
}

static void old_tickets(Test *t)
{
    require_c_version(t, 110);
    run_contests(t, old_contests, COUNT_OF(old_contests), "");
}

static void c11_tickets(Test *t)
{
    run_contests(t, c11_contests, COUNT_OF(c11_contests), require_feature(t, NULL));
}

static const Case cases[] = {
    {"language/atomic-tickets",
     .asks = "Does every item get its own old value from one counter, also inside a branch?",
     .story = "Queues and compaction rest on each item drawing a number of its own.",
     .source = "The OpenCL C specification", .rule = RULE_C_ATOMIC, .run = old_tickets},
    {"language/atomic-flags-and-fences",
     .asks = "Does one item alone win a flag, and does the last to sign off see what all wrote?",
     .story = "Locks and hand-overs between items are built from flags and fences.",
     .source = "The OpenCL C specification", .rule = RULE_C_ATOMIC_C11, .run = c11_tickets},
};
