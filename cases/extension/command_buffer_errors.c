/* The errors of making, finalizing, enqueuing and asking a command buffer. */
#include "command_buffers.h"
#include "harness/errors.h"

static Call valid_creation(Test *t)
{
    command_buffer_revision(t);
    return kept_call(t, OPENCL("clCreateCommandBufferKHR",
                               with_list("queues", fitting_queue(t, the_context(t), 0))));
}

static void release_later(Test *t, const Call *request, Object *made)
{
    (void)t;
    (void)request;
    release_with(made, "clReleaseCommandBufferKHR");
}

static const ErrorRow creation_rows[] = {
    {"There are no queues", {NUMBER("queues_length", 0)}, {CL_INVALID_VALUE}},
    {"A property has an unknown name",
     {PROPERTIES("properties", 0x7FFF, 1)},
     {CL_INVALID_VALUE},
     .tolerated = {CL_INVALID_PROPERTY}},
    {"A flag is unknown",
     {PROPERTIES("properties", CL_COMMAND_BUFFER_FLAGS_KHR, 1 << 30)},
     {CL_INVALID_VALUE},
     .tolerated = {CL_INVALID_PROPERTY}},
    {"A property comes twice",
     {PROPERTIES("properties", CL_COMMAND_BUFFER_FLAGS_KHR, 0, CL_COMMAND_BUFFER_FLAGS_KHR, 0)},
     {CL_INVALID_VALUE}},
};

static const LeftOut creation_left_out[] = {
    {"The list of queues is NULL, or a queue is invalid", "A loader finds the driver by it"},
    {"The queues do not go together", "It needs cl_khr_command_buffer_multi_device"},
};

static Call valid_finalizing(Test *t)
{
    return kept_call(
        t, OPENCL("clFinalizeCommandBufferKHR", with_object("commands", new_recorder(t).commands)));
}

static void do_it_once_before(Test *t, Call *request)
{
    require_revisions(t, command_buffer_revision(t), 1, 8);
    call(t, *request);
}

static const ErrorRow finalizing_rows[] = {
    {"It is finalized already", .codes = {CL_INVALID_OPERATION}, .prepare = do_it_once_before},
};

static const LeftOut handle_left_out[] = {
    {"The command buffer is invalid", "A loader may find the driver by it"},
};

static Call valid_replay(Test *t)
{
    Recorder recorder = new_recorder(t);
    record(t, recorder, (Call){"clCommandBarrierWithWaitListKHR"});
    finalize(t, recorder);
    return kept_call(t,
                     OPENCL("clEnqueueCommandBufferKHR", with_object("commands", recorder.commands),
                            with_list("queues", recorder.queue)));
}

static void wait_for_replay(Test *t, const Call *request, Object *event)
{
    (void)request;
    await(t, event);
}

static Object *open_commands(Test *t)
{
    return new_recorder(t).commands;
}

static void list_queue_twice(Test *t, Call *request)
{
    Object *queue = find_argument(request, "queues")->objects[0];
    change_argument(t, request, with_list("queues", queue, queue));
}

static void list_foreign_queue(Test *t, Call *request)
{
    change_argument(t, request, with_list("queues", fitting_queue(t, foreign_context(t), 0)));
}

static const ErrorRow replay_rows[] = {
    {"It is not finalized", {OBJECT("commands", open_commands)}, {CL_INVALID_OPERATION}},
    {"The list of queues is NULL, and its length is not 0",
     {NONE("queues"), NUMBER("queues_length", 1)},
     {CL_INVALID_VALUE}},
    {"There is a list of queues, and its length is 0",
     {NUMBER("queues_length", 0)},
     {CL_INVALID_VALUE}},
    {"There are more queues than it was made with", .codes = {CL_INVALID_VALUE},
     .prepare = list_queue_twice},
    {"The queue is of another context",
     .codes = {CL_INVALID_CONTEXT, CL_INCOMPATIBLE_COMMAND_QUEUE_KHR},
     .prepare = list_foreign_queue},
    WAIT_LIST_ROWS,
};

static const LeftOut replay_left_out[] = {
    {"The command buffer or a queue is invalid", "A loader may find the driver by it"},
    {"It is pending, or a queue has other properties", "The revisions differ on these"},
};

static Call valid_query(Test *t)
{
    return kept_call(
        t, OPENCL("clGetCommandBufferInfoKHR", with_object("object", new_recorder(t).commands),
                  with_query(CL_COMMAND_BUFFER_NUM_QUEUES_KHR), with_room(TYPE_SIZE, 1)));
}

static const ErrorRow query_rows[] = {
    {"The name is unknown", {NUMBER("query_value", 0x7FFF)}, {CL_INVALID_VALUE}},
    {"The room is too small for a number", {NUMBER("room_bytes", 1)}, {CL_INVALID_VALUE}},
    {"The room is too small for the queues",
     {NUMBER("query_value", CL_COMMAND_BUFFER_QUEUES_KHR), NUMBER("room_bytes", 1)},
     {CL_INVALID_VALUE}},
};

static const Case cases[] = {
    ERROR_CASE(clCreateCommandBufferKHR, creation_rows,
               SUBJECT(valid_creation, NULL, release_later), LEAVING_OUT(creation_left_out)),
    ERROR_CASE(clFinalizeCommandBufferKHR, finalizing_rows, valid_finalizing,
               LEAVING_OUT(handle_left_out)),
    ERROR_CASE(clEnqueueCommandBufferKHR, replay_rows, SUBJECT(valid_replay, NULL, wait_for_replay),
               LEAVING_OUT(replay_left_out)),
    ERROR_CASE(clGetCommandBufferInfoKHR, query_rows, valid_query, LEAVING_OUT(handle_left_out)),
};
