// Items draw tickets from a counter that starts at 0, and count how often each was drawn. All use
// one address, so a compiler may merge their operations, and must then work out each old value.
#define MARK(ticket) { uint drawn = ticket; if (drawn < ROOM) atomic_inc(marks + drawn); }
// Every third item draws a second time.
#define DRAW(space, type, counter, ticket) { \
    volatile space type *p = (volatile space type *)(counter); \
    MARK(ticket) \
    if (id % 3 == 1) MARK(ticket) }
// Only the first to find the flag clear draws a ticket.
#define RACE(space, counter) \
    MARK(atomic_flag_test_and_set_explicit((volatile space atomic_flag *)(counter), \
                                           memory_order_relaxed, memory_scope_work_group) ? ROOM : 0)
// Each item leaves a note and signs off. The last one copies all the notes.
#define HAND_OVER(counter, notes, index, items, scope, before, order, after) { \
    (notes)[index] = 1; \
    before; \
    if (atomic_fetch_add_explicit(counter, 1, order, scope) == items - 1) { \
        after; \
        for (uint i = 0; i < items; i++) \
            marks[i] = (notes)[i]; \
    } }
#define BY_ORDER(counter, notes, index, items, scope, flags) \
    HAND_OVER(counter, notes, index, items, scope, , memory_order_acq_rel, )
#define BY_FENCES(counter, notes, index, items, scope, flags) \
    HAND_OVER(counter, notes, index, items, scope, \
              atomic_work_item_fence(flags, memory_order_release, scope), memory_order_relaxed, \
              atomic_work_item_fence(flags, memory_order_acquire, scope))

kernel void language_tickets(int row, global uint *all_marks, global uint *counters,
                             global uint *notes, int is_one_count)
{
    local uint counter, local_notes[ITEMS];
    uint id = get_local_id(0), group = get_group_id(0);
    global uint *marks = all_marks + (is_one_count ? 0 : group * ROOM);
    local_notes[id] = 0;
    if (id == 0)
        counter = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    switch (row) {
    ROWS
    }
}
