#include "command_buffers.h"

/* Asks for the size alone too, which must be the same. */
static Answer asked(Test *t, Recorder recorder, const char *name, cl_uint query, Type type,
                    size_t count)
{
    Argument object = with_one_object("object", &recorder.commands);
    Answer size = answer_to(t, OPENCL("clGetCommandBufferInfoKHR", object, with_text("query", name),
                                      with_number("query_value", query), without("room")));
    expect_number(t, answer_size(size), IS_EQUAL_TO, constant(count * type_size(type), ""));
    Answer answer =
        answer_to(t, OPENCL("clGetCommandBufferInfoKHR", object, with_text("query", name),
                            with_number("query_value", query), with_room(type, count)));
    expect_number(t, answer_size(answer), IS_EQUAL_TO, answer_size(size));
    return answer;
}
#define ask_commands(t, recorder, query, type, count) asked(t, recorder, #query, query, type, count)

static void number_of_queues(Test *t, const void *unused)
{
    (void)unused;
    Answer count = ask_commands(t, new_recorder(t), CL_COMMAND_BUFFER_NUM_QUEUES_KHR, TYPE_UINT, 1);
    expect_number(t, answer_value(count, 0), IS_EQUAL_TO, constant(1, ""));
}

static void queues(Test *t, const void *unused)
{
    (void)unused;
    Recorder recorder = new_recorder(t);
    Answer list = ask_commands(t, recorder, CL_COMMAND_BUFFER_QUEUES_KHR, TYPE_SIZE, 1);
    expect_that(t, called(answer_is(t, list, 0, recorder.queue),
                          "the answer is the queue that the command buffer was made for"));
}

static void context(Test *t, const void *unused)
{
    (void)unused;
    Recorder recorder = new_recorder(t);
    require_revisions(t, recorder.revision, 2, 8);
    Answer owner = ask_commands(t, recorder, CL_COMMAND_BUFFER_CONTEXT_KHR, TYPE_SIZE, 1);
    expect_that(
        t, called(answer_is(t, owner, 0, the_context(t)), "the answer is the queue's context"));
}

static void expect_references(Test *t, Recorder recorder, unsigned count)
{
    Answer answer = ask_commands(t, recorder, CL_COMMAND_BUFFER_REFERENCE_COUNT_KHR, TYPE_UINT, 1);
    judge_by(t, RULE_CB_QUERY, LOOSELY); /* the count "should be considered immediately stale" */
    expect_number(t, answer_value(answer, 0), IS_EQUAL_TO, constant(count, ""));
    judge_by(t, RULE_CB_QUERY, STRICTLY);
}

static void reference_count(Test *t, const void *unused)
{
    (void)unused;
    Recorder recorder = new_recorder(t);
    call(t, OPENCL("clRetainCommandBufferKHR", with_object("object", recorder.commands)));
    expect_references(t, recorder, 2);
    call(t, OPENCL("clReleaseCommandBufferKHR", with_object("object", recorder.commands)));
    expect_references(t, recorder, 1);
}

static Number state_of(Test *t, Recorder recorder)
{
    return answer_value(ask_commands(t, recorder, CL_COMMAND_BUFFER_STATE_KHR, TYPE_UINT, 1), 0);
}

static void state(Test *t, const void *unused)
{
    (void)unused;
    Recorder recorder = new_recorder(t);
    record(t, recorder, (Call){"clCommandBarrierWithWaitListKHR"});
    expect_number(t, state_of(t, recorder), IS_EQUAL_TO,
                  named_constant(CL_COMMAND_BUFFER_STATE_RECORDING_KHR));
    finalize(t, recorder);
    expect_number(t, state_of(t, recorder), IS_EQUAL_TO,
                  named_constant(CL_COMMAND_BUFFER_STATE_EXECUTABLE_KHR));
    if (recorder.revision.value > REVISION(7))
        return;
    require_revisions(t, recorder.revision, 0, 7);
    Event *gate = user_event(t), *end = start_replay(t, recorder, gate);
    Answer waiting =
        answer_to(t, OPENCL("clGetCommandBufferInfoKHR", with_object("object", recorder.commands),
                            with_query(CL_COMMAND_BUFFER_STATE_KHR), with_room(TYPE_UINT, 1)));
    end_user_event(t, gate, CL_COMPLETE);
    await(t, end);
    expect_number(t, answer_value(waiting, 0), IS_EQUAL_TO,
                  named_constant(CL_COMMAND_BUFFER_STATE_PENDING_KHR));
}

static void properties(Test *t, const void *unused)
{
    (void)unused;
    const uint64_t given[] = {CL_COMMAND_BUFFER_FLAGS_KHR, 0, 0};
    Number revision = command_buffer_revision(t);
    Recorder recorder = recorder_on(t, revision, fitting_queue(t, the_context(t), 0),
                                    with_data("properties", values(TYPE_ULONG, 3, given)));
    Answer list = ask_commands(t, recorder, CL_COMMAND_BUFFER_PROPERTIES_ARRAY_KHR, TYPE_ULONG, 3);
    for (size_t i = 0; i < COUNT_OF(given); i++)
        expect_number(t, answer_value(list, i), IS_EQUAL_TO, constant(given[i], "as it was given"));
}

static const struct Query {
    const char *name;
    Part *check;
} queries[] = {
    {"CL_COMMAND_BUFFER_NUM_QUEUES_KHR", number_of_queues},
    {"CL_COMMAND_BUFFER_QUEUES_KHR", queues},
    {"CL_COMMAND_BUFFER_CONTEXT_KHR", context},
    {"CL_COMMAND_BUFFER_REFERENCE_COUNT_KHR", reference_count},
    {"CL_COMMAND_BUFFER_STATE_KHR", state},
    {"CL_COMMAND_BUFFER_PROPERTIES_ARRAY_KHR", properties},
};

static void run_queries(Test *t, const Table *table)
{
    require_extension(t, "cl_khr_command_buffer");
    for (size_t i = 0; i < table->row_count; i++)
        run_part(t, queries[i].name, queries[i].check, NULL);
}

static const Case cases[] = {
    {"info/clGetCommandBufferInfoKHR",
     .asks = "Does a command buffer say what it was made with, and what state it is in?",
     .story = "Asked for its queues, a command buffer gave a pointer that was no queue.",
     .source = "PoCL, 2023: https://github.com/pocl/pocl/pull/1276", .rule = RULE_CB_QUERY,
     .table = &(const Table){"clGetCommandBufferInfoKHR", OF_QUERIES, run_queries, NULL, queries,
                             COUNT_OF(queries), sizeof *queries}},
};
