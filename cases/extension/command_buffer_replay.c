/* Kernels in command buffers, the order of commands, and the ways to enqueue. */
#include "command_buffers.h"

enum { ITEMS = 8 };

typedef struct {
    Program *program;
    Kernel *kernel;
    Buffer *values; /* each 1 at first; a launch triples them and adds its step */
} Work;

static Work with_new_kernel(Test *t, Work work)
{
    work.kernel = kernel_of(t, work.program, "add_step");
    set_buffer(t, work.kernel, 0, work.values);
    return work;
}

static Work new_work(Test *t, const void *program)
{
    return with_new_kernel(t,
                           (Work){(Program *)program, NULL, buffer(t, fill(TYPE_UINT, ITEMS, 1))});
}

static Call step_of(Test *t, Work work, unsigned step)
{
    set_value(t, work.kernel, 1, UINTS(step));
    return kept_call(t,
                     OPENCL("clCommandNDRangeKernelKHR", with_object("kernel", work.kernel->object),
                            with_sizes("global", RANGE(ITEMS)), with_sizes("local", RANGE(1))));
}

static void expect_all(Test *t, Work work, unsigned value)
{
    expect_data(t, "The values", work.values, fill(TYPE_UINT, ITEMS, value));
}

static Recorder one_step(Test *t, Recorder recorder, Work work)
{
    record(t, recorder, step_of(t, work, 2));
    finalize(t, recorder);
    return recorder;
}

static void thrice(Test *t, const void *program)
{
    Work work = new_work(t, program);
    Recorder recorder = one_step(t, new_recorder(t), work);
    expect_all(t, work, 1);
    for (unsigned i = 0; i < 3; i++)
        replay(t, recorder);
    expect_all(t, work, 53);
}

static void with_offset(Test *t, const void *program)
{
    Work work = new_work(t, program);
    Recorder recorder = new_recorder(t);
    Call step = step_of(t, work, 2);
    change_argument(t, &step, with_sizes("offset", RANGE(3)));
    change_argument(t, &step, with_sizes("global", RANGE(4)));
    change_argument(t, &step, without("local"));
    record(t, recorder, step);
    finalize(t, recorder);
    replay(t, recorder);
    expect_data(t, "The values", work.values, UINTS(1, 1, 1, 5, 5, 5, 5, 1));
}

static void changed_arguments(Test *t, const void *program)
{
    Work work = new_work(t, program);
    Buffer *other = buffer(t, fill(TYPE_UINT, ITEMS, 1));
    Recorder recorder = new_recorder(t);
    require_revisions(t, recorder.revision, 4, 8); /* the first text is silent on it */
    record(t, recorder, step_of(t, work, 2));
    record(t, recorder, (Call){"clCommandBarrierWithWaitListKHR"});
    record(t, recorder, step_of(t, work, 4));
    finalize(t, recorder);
    set_buffer(t, work.kernel, 0, other);
    set_value(t, work.kernel, 1, UINTS(100));
    replay(t, recorder);
    expect_all(t, work, 19);
}

static void released_kernel(Test *t, const void *program)
{
    Work work = new_work(t, program);
    Recorder recorder = one_step(t, new_recorder(t), work);
    judge_by(t, RULE_CB_REPLAY, LOOSELY); /* the command buffer "should" retain it */
    release_now(t, work.kernel->object);
    replay(t, recorder);
    expect_all(t, work, 5);
}

/* Three steps, each after the sync point of the one before, and a fourth behind a barrier. */
static void run_chain(Test *t, Recorder recorder, Work work)
{
    Buffer *points = host_room(t, TYPE_UINT, constant(3, ""));
    for (unsigned i = 0; i < 3; i++) {
        Call step = step_of(t, with_new_kernel(t, work), i);
        change_argument(t, &step, with_object("sync_point", points));
        change_argument(t, &step, with_number("sync_point_offset", i * sizeof(cl_uint)));
        change_argument(t, &step, with_object("sync_after", i ? points : NULL));
        change_argument(t, &step, with_number("sync_after_length", i));
        record(t, recorder, step);
    }
    record(t, recorder, (Call){"clCommandBarrierWithWaitListKHR"});
    record(t, recorder, step_of(t, work, 7));
    finalize(t, recorder);
    replay(t, recorder);
    expect_all(t, work, 103);
}

static void chain(Test *t, const void *program)
{
    Work work = new_work(t, program);
    run_chain(t, new_recorder(t), work);
}

static void chain_out_of_order(Test *t, const void *program)
{
    Work work = new_work(t, program);
    Number revision = command_buffer_revision(t), allowed;
    if (revision.value < REVISION(6)) {
        require_revisions(t, revision, 0, 5);
        require_capability(t, CL_COMMAND_BUFFER_CAPABILITY_OUT_OF_ORDER_KHR,
                           "such command buffers");
        allowed = device_number(t, CL_DEVICE_QUEUE_PROPERTIES, TYPE_ULONG);
    } else {
        require_revisions(t, revision, 6, 8);
        allowed =
            device_number(t, CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR, TYPE_ULONG);
    }
    require_that(t, with_operand(t, allowed, "&", CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE),
                 "The device has no such queues for command buffers.");
    Object *queue = fitting_queue(t, the_context(t), CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    run_chain(t, recorder_on(t, revision, queue, without("properties")), work);
}

static void on_another_queue(Test *t, const void *program)
{
    Work work = new_work(t, program);
    Recorder recorder = one_step(t, new_recorder(t), work);
    Object *other = fitting_queue(t, the_context(t), 0);
    await(t, call(t, OPENCL("clEnqueueCommandBufferKHR", with_list("queues", other),
                            with_object("commands", recorder.commands))));
    expect_all(t, work, 5);
}

static void after_an_event(Test *t, const void *program)
{
    Work work = new_work(t, program);
    Recorder recorder = one_step(t, new_recorder(t), work);
    Event *gate = user_event(t);
    Event *write = start_write(t, work.values, fill(TYPE_UINT, ITEMS, 10), gate);
    Event *end = start_replay(t, recorder, write);
    end_user_event(t, gate, CL_COMPLETE);
    flush_queue(t);
    await(t, end);
    expect_all(t, work, 32);
}

static void type_of_event(Test *t, const void *program)
{
    Work work = new_work(t, program);
    Event *end = start_replay(t, one_step(t, new_recorder(t), work), NULL);
    await(t, end);
    Answer type = answer_to(t, OPENCL("clGetEventInfo", with_object("event", end),
                                      with_query(CL_EVENT_COMMAND_TYPE), with_room(TYPE_UINT, 1)));
    expect_number(t, answer_value(type, 0), IS_EQUAL_TO,
                  named_constant(CL_COMMAND_COMMAND_BUFFER_KHR));
}

static void twice_at_once(Test *t, const void *program)
{
    Work work = new_work(t, program);
    Number revision = command_buffer_revision(t);
    require_revisions(t, revision, 0, 7);
    require_capability(t, CL_COMMAND_BUFFER_CAPABILITY_SIMULTANEOUS_USE_KHR, "simultaneous use");
    Recorder recorder = recorder_on(t, revision, fitting_queue(t, the_context(t), 0),
                                    with_properties("properties", CL_COMMAND_BUFFER_FLAGS_KHR,
                                                    CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR, 0));
    one_step(t, recorder, work);
    await(t, start_replay(t, recorder, start_replay(t, recorder, NULL)));
    expect_all(t, work, 17);
}

static void released_while_pending(Test *t, const void *program)
{
    Work work = new_work(t, program);
    Recorder recorder = one_step(t, new_recorder(t), work);
    Event *gate = user_event(t), *end = start_replay(t, recorder, gate);
    release_now(t, recorder.commands);
    end_user_event(t, gate, CL_COMPLETE);
    await(t, end);
    expect_all(t, work, 5);
}

static void empty(Test *t, const void *unused)
{
    (void)unused;
    Recorder recorder = new_recorder(t);
    finalize(t, recorder);
    expect_of_next_call(t, (Expectation){.allowed = CODES(CL_SUCCESS)});
    replay(t, recorder);
}

static void replays(Test *t)
{
    require_extension(t, "cl_khr_command_buffer");
    const Program *program = build_program(t, "extension_steps", "");
    run_part(t, "A kernel, three times", thrice, program);
    run_part(t, "A kernel with an offset and no local size", with_offset, program);
    run_part(t, "Arguments that change after the recording", changed_arguments, program);
    run_part(t, "A kernel that is released after the recording", released_kernel, program);
    run_part(t, "Sync points and a barrier", chain, program);
    run_part(t, "Sync points and a barrier, out of order", chain_out_of_order, program);
    run_part(t, "On another queue", on_another_queue, program);
    run_part(t, "After an event", after_an_event, program);
    run_part(t, "The type of its event", type_of_event, program);
    run_part(t, "Enqueued twice at once", twice_at_once, program);
    run_part(t, "Released while it waits", released_while_pending, program);
    run_part(t, "With no commands", empty, NULL);
}

static const Case cases[] = {
    {"extension/command-buffer-replay",
     .asks = "Does a command buffer run its kernels as they were recorded, and in their order?",
     .story = "Frameworks record a graph once, go on using its kernels, and replay it many times.",
     .source = "The text of cl_khr_command_buffer", .rule = RULE_CB_REPLAY, .run = replays},
};
