#include "harness/harness.h"

static void failed_user_event(Test *t)
{
    Event *event = user_event(t);
    Callback *callback = on_completion(t, event, ONLY_COUNT);
    end_user_event(t, event, CL_OUT_OF_RESOURCES);
    /* The event's end is the one deadline that the specification sets for a callback. */
    judge_by(t, RULE_EV_CALLBACK, LOOSELY);
    release_now(t, event);

    judge_by(t, RULE_EV_CALLBACK, STRICTLY);
    Calls calls = await_calls(callback);
    expect_number(t, calls.all, IS_EQUAL_TO, constant(1, ""));
    judge_by(t, RULE_EV_CALLBACK, LOOSELY); /* no command was terminated */
    expect_number(t, calls.with_error, IS_EQUAL_TO, constant(1, "since the event failed"));
    summarize(t, "The callback came once, with a negative status.");
}

/* The common way to forget a command, and plainly valid. */
static void release_event_of_command(Test *t)
{
    judge_by(t, RULE_EV_CALLBACK, STRICTLY);
    Buffer *target = buffer(t, sentinel(TYPE_UINT, 4));
    Event *gate = user_event(t);
    Event *write = start_write(t, target, UINTS(1, 2, 3, 4), gate);
    Callback *callback = on_completion(t, write, RELEASE_THE_EVENT);
    end_user_event(t, gate, CL_COMPLETE);
    finish_queue(t);
    expect_number(t, await_calls(callback).all, IS_EQUAL_TO, constant(1, ""));
}

static void released_in_callback(Test *t)
{
    release_event_of_command(t);
    judge_by(t, RULE_EV_RELEASE, LOOSELY);
    for (int round = 0; round < 20; round++) { /* a use after free need not show at once */
        next_part(t);
        Event *event = user_event(t);
        Callback *callback = on_completion(t, event, RELEASE_THE_EVENT);
        end_user_event(t, event, CL_COMPLETE);
        Number calls = await_calls(callback).all;
        expect_number(t, calls, IS_EQUAL_TO, constant(1, ""));
        if (!calls.value)
            return;
    }
    summarize(t, "Every callback came once and released its event.");
}

static const Case cases[] = {
    {"event/callback-on-failed-user-event",
     .asks = "Is a completion callback called when its user event fails?",
     .story = "Programs free their memory and wake their threads in such callbacks. One that never "
              "comes leaves them waiting for ever.",
     .source = "PoCL, 2024: https://github.com/pocl/pocl/issues/1430", .rule = RULE_EV_CALLBACK,
     .run = failed_user_event},
    {"event/user-event-released-in-callback",
     .asks = "Can a callback release the last reference to its event?",
     .story = "The driver went on using the event after the callback had freed it.",
     .source = "PoCL, 2024: https://github.com/pocl/pocl/issues/1431", .rule = RULE_EV_RELEASE,
     .run = released_in_callback},
};
