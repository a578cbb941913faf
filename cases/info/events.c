#include "subjects.h"

static void is_the_queue(Test *t, Asked asked)
{
    expect_first_handle(t, asked.answer, the_queue(t));
}

static void is_complete(Test *t, Asked asked)
{
    expect_number(t, asked.value, IS_EQUAL_TO, named_constant(CL_COMPLETE));
}

static const QueryRow event_rows[] = {
    {NAMED(CL_EVENT_COMMAND_QUEUE), ONE_HANDLE, .check = is_the_queue},
    {NAMED(CL_EVENT_CONTEXT), ONE_HANDLE, 110, .check = answers_the_context},
    {NAMED(CL_EVENT_COMMAND_TYPE), ONE_UINT},
    {NAMED(CL_EVENT_COMMAND_EXECUTION_STATUS), ONE_UINT, .check = is_complete},
    {NAMED(CL_EVENT_REFERENCE_COUNT), ONE_UINT, .check = counts_a_reference},
};

static void is_the_end_without_children(Test *t, Asked asked)
{
    require_version(t, 300);
    Number end = number_of(t, asked.object, CL_PROFILING_COMMAND_END, TYPE_ULONG);
    expect_implied(t,
                   called(combined(t, asked.value, "!=", end), "%s differs from %s",
                          asked.answer.query, end.what.text),
                   device_has_own_queues(t));
}

static const QueryRow profiling_rows[] = {
    {NAMED(CL_PROFILING_COMMAND_QUEUED), ONE_ULONG},
    {NAMED(CL_PROFILING_COMMAND_SUBMIT), ONE_ULONG},
    {NAMED(CL_PROFILING_COMMAND_START), ONE_ULONG},
    {NAMED(CL_PROFILING_COMMAND_END), ONE_ULONG},
    {NAMED(CL_PROFILING_COMMAND_COMPLETE), ONE_ULONG, 200, .check = is_the_end_without_children},
};

static Number status_of(Test *t, const Event *event)
{
    return number_of(t, event, CL_EVENT_COMMAND_EXECUTION_STATUS, TYPE_UINT);
}

static void of_a_user_event(Test *t, const void *unused)
{
    (void)unused;
    Event *event = user_event(t);
    Number at_first = status_of(t, event);
    end_user_event(t, event, CL_COMPLETE);
    expect_number(t, at_first, IS_EQUAL_TO, named_constant(CL_SUBMITTED));
    expect_number(t, status_of(t, event), IS_EQUAL_TO, named_constant(CL_COMPLETE));
    expect_answer(t, event, CL_EVENT_COMMAND_TYPE, TYPE_UINT, named_constant(CL_COMMAND_USER));
    expect_handle(t, event, CL_EVENT_CONTEXT, the_context(t));
    expect_handle(t, event, CL_EVENT_COMMAND_QUEUE, NULL);
}

static void of_a_failed_user_event(Test *t, const void *unused)
{
    (void)unused;
    Event *event = user_event(t);
    end_user_event(t, event, CL_INVALID_VALUE);
    expect_number(
        t, status_of(t, event), IS_EQUAL_TO,
        constant((cl_uint)CL_INVALID_VALUE, "the bits of CL_INVALID_VALUE, as it was set"));
}

/* With no flush, in which a driver may wait for the gate. */
static Event *held_write(Test *t, const Event *gate)
{
    return start_write(t, small_buffer(t), UINTS(1), gate);
}

static void of_a_held_command(Test *t, const void *unused)
{
    (void)unused;
    Event *gate = user_event(t), *write = held_write(t, gate);
    Number while_held = status_of(t, write);
    end_user_event(t, gate, CL_COMPLETE);
    await(t, write);
    expect_number(t, while_held, IS_AT_LEAST, named_constant(CL_SUBMITTED));
    expect_number(t, while_held, IS_AT_MOST, named_constant(CL_QUEUED));
}

static void time_of_a_held_command(Test *t, const void *query)
{
    judge_by(t, RULE_QY_TIMES, STRICTLY);
    switch_to_new_queue(t, CL_QUEUE_PROFILING_ENABLE);
    Event *gate = user_event(t), *write = held_write(t, gate);
    Call request = question(t, write, *(const Query *)query, TYPE_ULONG, 1);
    expect_refusal_and_go_on(t, request, CL_PROFILING_INFO_NOT_AVAILABLE);
    end_user_event(t, gate, CL_COMPLETE);
    await(t, write);
    call(t, request);
}

static void event_states(Test *t)
{
    require_version(t, 110);
    run_part(t, "A user event", of_a_user_event, NULL);
    run_part(t, "A command that waits", of_a_held_command, NULL);
    run_part(t, "When a waiting command was queued", time_of_a_held_command,
             &(Query)NAMED(CL_PROFILING_COMMAND_QUEUED));
    run_part(t, "When a waiting command ended", time_of_a_held_command,
             &(Query)NAMED(CL_PROFILING_COMMAND_END));
    run_part(t, "A user event that failed", of_a_failed_user_event, NULL);
}

static const Case cases[] = {
    QUERY_CASE(clGetEventInfo, event_rows, about_an_event, NOTHING_LEFT_OUT),
    QUERY_CASE(clGetEventProfilingInfo, profiling_rows, about_a_profiled_event, NOTHING_LEFT_OUT),
    {"info/event-states",
     .asks = "Does an event tell its state, and no times before it is complete?",
     .story =
         "Schedulers poll the status, and profilers take an answer as a sign that it is final.",
     .source = "The specification's table of queries", .rule = RULE_QY_AS_MADE,
     .run = event_states},
};
