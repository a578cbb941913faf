#include "commands.h"

typedef struct {
    const char *function;
    Query type;
    Event *(*enqueue)(Test *t, const char *function);
    unsigned settled_in; /* the version before which the text leaves its type or times open */
} Command;

static const Command commands[] = {
    {"clEnqueueNDRangeKernel", NAMED(CL_COMMAND_NDRANGE_KERNEL), run_a_kernel},
    {"clEnqueueTask", NAMED(CL_COMMAND_TASK), run_a_kernel},
    {"clEnqueueNativeKernel", NAMED(CL_COMMAND_NATIVE_KERNEL), run_natively},
    {"clEnqueueReadBuffer", NAMED(CL_COMMAND_READ_BUFFER), read_buffer},
    {"clEnqueueWriteBuffer", NAMED(CL_COMMAND_WRITE_BUFFER), write_buffer},
    {"clEnqueueCopyBuffer", NAMED(CL_COMMAND_COPY_BUFFER), copy_buffer},
    {"clEnqueueFillBuffer", NAMED(CL_COMMAND_FILL_BUFFER), fill_buffer},
    {"clEnqueueReadBufferRect", NAMED(CL_COMMAND_READ_BUFFER_RECT), transfer_rectangle},
    {"clEnqueueWriteBufferRect", NAMED(CL_COMMAND_WRITE_BUFFER_RECT), transfer_rectangle},
    {"clEnqueueCopyBufferRect", NAMED(CL_COMMAND_COPY_BUFFER_RECT), copy_buffer},
    {"clEnqueueMapBuffer", NAMED(CL_COMMAND_MAP_BUFFER), map_buffer},
    {"clEnqueueUnmapMemObject", NAMED(CL_COMMAND_UNMAP_MEM_OBJECT), map_buffer},
    {"clEnqueueMigrateMemObjects", NAMED(CL_COMMAND_MIGRATE_MEM_OBJECTS), migrate},
    {"clEnqueueReadImage", NAMED(CL_COMMAND_READ_IMAGE), read_image},
    {"clEnqueueWriteImage", NAMED(CL_COMMAND_WRITE_IMAGE), write_image},
    {"clEnqueueCopyImage", NAMED(CL_COMMAND_COPY_IMAGE), copy_image},
    {"clEnqueueFillImage", NAMED(CL_COMMAND_FILL_IMAGE), fill_an_image},
    {"clEnqueueCopyImageToBuffer", NAMED(CL_COMMAND_COPY_IMAGE_TO_BUFFER), copy_from_image},
    {"clEnqueueCopyBufferToImage", NAMED(CL_COMMAND_COPY_BUFFER_TO_IMAGE), copy_to_image},
    {"clEnqueueMapImage", NAMED(CL_COMMAND_MAP_IMAGE), map_image},
    {"clEnqueueMarker", NAMED(CL_COMMAND_MARKER), with_no_arguments},
    {"clEnqueueMarkerWithWaitList", NAMED(CL_COMMAND_MARKER), with_no_arguments},
    {"clEnqueueBarrierWithWaitList", NAMED(CL_COMMAND_BARRIER), with_no_arguments},
    {"clEnqueueSVMMemcpy", NAMED(CL_COMMAND_SVM_MEMCPY), copy_shared},
    {"clEnqueueSVMMemFill", NAMED(CL_COMMAND_SVM_MEMFILL), fill_shared},
    {"clEnqueueSVMMap", NAMED(CL_COMMAND_SVM_MAP), map_shared},
    {"clEnqueueSVMUnmap", NAMED(CL_COMMAND_SVM_UNMAP), map_shared},
    {"clEnqueueSVMMigrateMem", NAMED(CL_COMMAND_SVM_MIGRATE_MEM), migrate_shared, 300},
    {"clEnqueueSVMFree", NAMED(CL_COMMAND_SVM_FREE), free_shared, 300},
};

static void check_identity(Test *t, const void *argument)
{
    const Command *command = argument;
    require_call(t, command->function);
    switch_to_new_queue(t, 0);
    Event *event = command->enqueue(t, command->function);
    await(t, event);
    expect_handle(t, event, CL_EVENT_COMMAND_QUEUE, the_queue(t));
    if (device(t)->limits.version >= 110)
        expect_handle(t, event, CL_EVENT_CONTEXT, the_context(t));
    judge_strictly_since(t, command->settled_in);
    /* The table says CL_COMMAND_TASK, but the call is "equivalent to" a launch of one item. */
    if (command->type.value == CL_COMMAND_TASK)
        judge_by(t, RULE_QY_AS_MADE, LOOSELY);
    expect_answer(t, event, CL_EVENT_COMMAND_TYPE, TYPE_UINT,
                  constant(command->type.value, command->type.name));
}

static void expect_no_later(Test *t, Number earlier, Number later)
{
    earlier.depends_on_time = true;
    expect_that(t, combined(t, earlier, "<=", later));
}

static void check_times(Test *t, const void *argument)
{
    const Command *command = argument;
    require_call(t, command->function);
    judge_by(t, RULE_QY_TIMES, STRICTLY);
    switch_to_new_queue(t, CL_QUEUE_PROFILING_ENABLE);
    Number before = number_of(t, complete_event(t), CL_PROFILING_COMMAND_QUEUED, TYPE_ULONG);
    Event *event = command->enqueue(t, command->function);
    await(t, event);
    judge_strictly_since(t, command->settled_in);
    Number queued = number_of(t, event, CL_PROFILING_COMMAND_QUEUED, TYPE_ULONG);
    Number submit = number_of(t, event, CL_PROFILING_COMMAND_SUBMIT, TYPE_ULONG);
    Number start = number_of(t, event, CL_PROFILING_COMMAND_START, TYPE_ULONG);
    Number end = number_of(t, event, CL_PROFILING_COMMAND_END, TYPE_ULONG);
    expect_no_later(t, called(before, "the time an earlier command was queued"), end);
    expect_no_later(t, start, end);
    expect_no_later(t, queued, submit);
    expect_no_later(t, submit, start);
    if (device(t)->limits.version < 200)
        return;
    require_version(t, 200);
    expect_no_later(t, end, number_of(t, event, CL_PROFILING_COMMAND_COMPLETE, TYPE_ULONG));
}

static void command_events(Test *t)
{
    bool is_custom = equal(get_text(device(t)->description, "type"), "custom");
    require(t, !is_custom, "A custom device need not take these commands.");
    if (device_limit(t, "compiler_available"))
        t->shared_program = build_program(t, SUBJECT_PROGRAM, "");
    for (const Command *command = commands; command < commands + COUNT_OF(commands); command++) {
        run_part(t, command->function, check_identity, command);
        run_part(t, label("The times of %s", command->function).text, check_times, command);
    }
}

static const Case cases[] = {
    {"info/command-events",
     .asks = "Does each command's event tell its type, queue and context, and times in order?",
     .story =
         "Profilers label and draw every command by these answers, also where a driver carries "
         "out one command as another.",
     .source = "The specification's table of command types", .rule = RULE_QY_AS_MADE,
     .run = command_events},
};
