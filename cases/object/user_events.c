#include "objects.h"

enum { GATES = 2, FAILURE = -1 };

typedef struct {
    Event *gates[GATES], *command;
    Buffer *target;
} Held;

static Held held_write(Test *t, const Object *context)
{
    Held held = {.target = sums_in(t, context)};
    for (size_t i = 0; i < GATES; i++)
        held.gates[i] = call(t, OPENCL("clCreateUserEvent", with_object("context", context)));
    held.command = call(t, OPENCL("clEnqueueWriteBuffer", with_object("object", held.target),
                                  with_data("data", sequence(TYPE_UINT, SUMS, 5, 1)),
                                  with_objects("after", held.gates, GATES)));
    return held;
}

static void end_at_once(Test *t, const Held *held, cl_int status)
{
    t->is_tainted |= status < 0;
    call(t, OPENCL("in_threads", with_function("work", "end_event_in_thread"),
                   with_number("threads", GATES), with_number("number", (cl_uint)-status),
                   with_objects("objects", held->gates, GATES)));
}

static unsigned rounds(Test *t)
{
    return is_thorough(t) ? 100 : 5;
}

static void complete_in_turn(Test *t, const void *argument)
{
    size_t first = *(const size_t *)argument;
    Held held = held_write(t, the_context(t));
    end_user_event(t, held.gates[first], CL_COMPLETE);
    Number is_early = completes_within(t, held.command, 10);
    end_user_event(t, held.gates[1 - first], CL_COMPLETE);
    await(t, held.command);
    expect_number(t, is_early, IS_EQUAL_TO, constant(0, "while one user event is pending"));
    expect_added(t, held.target, 5);
}

static void complete_at_once(Test *t, const void *unused)
{
    (void)unused;
    judge_by(t, RULE_OB_THREADS, STRICTLY);
    for (unsigned round = 0; round < rounds(t); round++) {
        next_part(t);
        Held held = held_write(t, the_context(t));
        end_at_once(t, &held, CL_COMPLETE);
        await(t, held.command);
        expect_added(t, held.target, 5);
    }
}

static void listed_twice(Test *t, const void *unused)
{
    (void)unused;
    Buffer *target = sums_in(t, the_context(t));
    Event *gate = user_event(t);
    Event *write = call(t, OPENCL("clEnqueueWriteBuffer", with_object("object", target),
                                  with_data("data", sequence(TYPE_UINT, SUMS, 5, 1)),
                                  with_list("after", gate, gate)));
    end_user_event(t, gate, CL_COMPLETE);
    call(t, OPENCL("clWaitForEvents", with_list("event", write, gate, write)));
    expect_added(t, target, 5);
}

static void several_complete(Test *t)
{
    require_version(t, 110);
    run_part(t, "The first completes first", complete_in_turn, &(size_t){0});
    run_part(t, "The second completes first", complete_in_turn, &(size_t){1});
    run_part(t, "Two threads complete them at once", complete_at_once, NULL);
    run_part(t, "One is listed twice", listed_twice, NULL);
}

/* A context need not be usable after a failure, so each try has its own. */
static Held doomed_write(Test *t)
{
    judge_by(t, RULE_OB_TERMINATION, STRICTLY);
    Object *context = call(t, (Call){"clCreateContext"});
    use_queue_on(t, context, the_device(t));
    return held_write(t, context);
}

static void expect_terminated(Test *t, const Event *command)
{
    expect_of_next_call(
        t, (Expectation){.allowed = CODES(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
                         .tolerated = CODES(CL_SUCCESS)});
    call(t, OPENCL("clWaitForEvents", with_list("event", (Event *)command)));
    expect_that(t, called(with_operand(t, status_of(t, command), ">", INT32_MAX),
                          "the command's status is negative"));
}

static void end_in_turn(Test *t, const void *argument)
{
    const cl_int *statuses = argument;
    Held held = doomed_write(t);
    judge_by(t, RULE_OB_TERMINATION, LOOSELY);
    for (size_t i = 0; i < GATES; i++)
        end_user_event(t, held.gates[i], statuses[i]);
    expect_terminated(t, held.command);
}

static void fail_at_once(Test *t, const void *unused)
{
    (void)unused;
    for (unsigned round = 0; round < rounds(t); round++) {
        next_part(t);
        Held held = doomed_write(t);
        judge_by(t, RULE_OB_TERMINATION, LOOSELY);
        end_at_once(t, &held, FAILURE);
        expect_terminated(t, held.command);
    }
}

static void fail_under_chain(Test *t, const void *unused)
{
    (void)unused;
    Held held = doomed_write(t);
    Event *next = start_write(t, held.target, UINTS(1), held.command);
    judge_by(t, RULE_OB_TERMINATION, LOOSELY);
    end_user_event(t, held.gates[0], CL_COMPLETE);
    end_user_event(t, held.gates[1], FAILURE);
    expect_terminated(t, next);
}

static void several_fail(Test *t)
{
    require_version(t, 110);
    run_part(t, "One completes, and then one fails", end_in_turn, (cl_int[]){CL_COMPLETE, FAILURE});
    run_part(t, "One fails, and then one completes", end_in_turn, (cl_int[]){FAILURE, CL_COMPLETE});
    run_part(t, "Both fail in turn", end_in_turn, (cl_int[]){FAILURE, FAILURE});
    run_part(t, "Two threads fail them at once", fail_at_once, NULL);
    run_part(t, "A second command waits on the first", fail_under_chain, NULL);
}

static const Case cases[] = {
    {"object/several-user-events",
     .asks = "Does a command wait for each of its user events, and then run?",
     .story = "A driver counts down the events that a command waits on, and two threads may do "
              "that at once.",
     .source = "The specification", .rule = RULE_EV_ORDER, .run = several_complete},
    {"object/several-user-events-fail",
     .asks = "Is a command terminated once when the user events that it waits on fail?",
     .story = "Each failure ended the command anew, and the second found it freed.",
     .source = "PoCL, 2026: https://github.com/pocl/pocl/pull/2216", .rule = RULE_OB_TERMINATION,
     .tags = MAY_STALL, .run = several_fail},
};
