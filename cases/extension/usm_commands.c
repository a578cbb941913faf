#include <string.h>

#include "usm.h"

enum { BYTES = 512, BLANK = 251 };

static void expect_command(Test *t, Event *event, Number type)
{
    Answer answer =
        answer_to(t, OPENCL("clGetEventInfo", with_object("event", event),
                            with_query(CL_EVENT_COMMAND_TYPE), with_room(TYPE_UINT, 1)));
    expect_number(t, answer_value(answer, 0), IS_EQUAL_TO, type);
}

static uint8_t *blank_bytes(Test *t)
{
    return memset(scratch(t, BYTES), BLANK, BYTES);
}

static Event *start_copy(Test *t, Object *target, size_t to, Object *source, size_t from,
                         size_t bytes, const Event *after)
{
    return call(t, OPENCL("clEnqueueMemcpyINTEL", with_object("target", target),
                          with_number("target_offset", to), with_object("data", source),
                          with_number("data_offset", from), with_number("size", bytes),
                          with_wait_for(after)));
}

/* From each kind that the device has, from the host's ordinary memory, and from itself. */
static void copies(Test *t, const void *kind)
{
    Data counting = sequence(TYPE_UCHAR, 128, 0, 1);
    Object *target = usm_copy(t, kind, fill(TYPE_UCHAR, BYTES, BLANK));
    uint8_t *due = blank_bytes(t);
    for (size_t i = 0; i <= MEMORY_KIND_COUNT; i++) {
        if (i < MEMORY_KIND_COUNT && !has_access_to(t, memory_kind(i)).value)
            continue;
        Object *source =
            i < MEMORY_KIND_COUNT ? usm_copy(t, memory_kind(i), counting) : host_copy(t, counting);
        start_copy(t, target, 3 + 70 * i, source, 61 + i, 67 - i, NULL);
        for (size_t n = 0; n < 67 - i; n++)
            due[3 + 70 * i + n] = (uint8_t)(61 + i + n);
    }
    start_copy(t, target, BYTES - 99, target, 201, 99, NULL);
    memcpy(due + BYTES - 99, due + 201, 99);
    expect_usm(t, "The target", target, values(TYPE_UCHAR, BYTES, due));
}

static void fills(Test *t, const void *kind)
{
    Call request = allocation_of(t, kind, BYTES);
    size_t largest = device(t)->has_int64 ? 128 : 64;
    change_argument(t, &request, with_number("alignment", largest));
    Object *target = allocated(t, request);
    call(t, OPENCL("clEnqueueMemFillINTEL", with_object("pointer", target),
                   with_data("pattern", fill(TYPE_UCHAR, 1, BLANK)), with_number("size", BYTES)));
    uint8_t *due = blank_bytes(t);
    for (size_t size = largest; size; size /= 2) {
        call(t, OPENCL("clEnqueueMemFillINTEL", with_object("pointer", target),
                       with_number("pointer_offset", size),
                       with_data("pattern", sequence(TYPE_UCHAR, size, size, 1)),
                       with_number("size", 2 * size)));
        for (size_t n = 0; n < 2 * size; n++)
            due[size + n] = (uint8_t)(size + n % size);
    }
    expect_usm(t, "The target", target, values(TYPE_UCHAR, BYTES, due));
}

static void waiting_commands(Test *t, const void *kind)
{
    Object *memory = usm_copy(t, kind, sequence(TYPE_UINT, 6, 0, 1));
    Buffer *pattern = host_copy(t, UINTS(7));
    Event *gate = user_event(t);
    Event *filling =
        call(t, OPENCL("clEnqueueMemFillINTEL", with_object("pointer", memory),
                       with_object("pattern", pattern), with_number("pattern_bytes", 4),
                       with_number("size", 8), with_wait_for(gate)));
    Event *copying = start_copy(t, memory, 16, memory, 4, 8, filling);
    call(t, OPENCL("copy_rows", with_object("target", pattern), with_data("data", UINTS(9)),
                   with_number("size", 4), with_number("rows", 1)));
    end_user_event(t, gate, CL_COMPLETE);
    await(t, copying);
    expect_usm(t, "The memory", memory, UINTS(7, 7, 2, 3, 7, 2));
}

static void command_types(Test *t, const void *kind)
{
    Object *memory = usm_copy(t, kind, UINTS(1, 2));
    Event *filling = call(t, OPENCL("clEnqueueMemFillINTEL", with_object("pointer", memory),
                                    with_data("pattern", UINTS(7)), with_number("size", 4)));
    Event *copying = start_copy(t, memory, 4, memory, 0, 4, NULL);
    await(t, copying);
    judge_by(t, RULE_USM_ACCESS, LOOSELY); /* the text has the names, and no word on their use */
    expect_command(t, filling, named_constant(CL_COMMAND_MEMFILL_INTEL));
    expect_command(t, copying, named_constant(CL_COMMAND_MEMCPY_INTEL));
}

static void migration(Test *t, const void *kind)
{
    Data counting = sequence(TYPE_UINT, 2048, 0, 1);
    Object *memory = usm_copy(t, kind, counting);
    await(t, call(t, OPENCL("clEnqueueMigrateMemINTEL", with_object("pointer", memory),
                            with_number("pointer_offset", 100), with_number("size", 5000),
                            with_constant("migration_flags", CL_MIGRATE_MEM_OBJECT_HOST))));
    expect_usm(t, "The memory", memory, counting);
}

static void commands(Test *t)
{
    require_usm(t);
    run_for_each_kind(t, "copies at odd offsets", copies);
    run_for_each_kind(t, "fills with each size of pattern", fills);
    run_for_each_kind(t, "a fill that waits while its pattern is reused", waiting_commands);
    run_part(t, "The types of the commands", command_types, memory_kind(DEVICE_MEMORY));
    run_part(t, "A migration from the middle", migration, memory_kind(SHARED_MEMORY));
}

static const Case cases[] = {
    {"extension/usm-commands",
     .asks = "Do copies and fills of unified shared memory touch the bytes named, and no others?",
     .story = "A driver must find the allocation and the offset from a bare pointer.",
     .source = "The text of cl_intel_unified_shared_memory", .rule = RULE_USM_ACCESS,
     .run = commands},
};
