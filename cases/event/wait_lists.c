#include "harness/harness.h"

static void already_failed(Test *t)
{
    Buffer *source = buffer(t, UINTS(1, 2, 3, 4));
    Event *failed = user_event(t);
    judge_by(t, RULE_EV_FAILED, MAY_BE_REFUSED);
    end_user_event(t, failed, CL_OUT_OF_RESOURCES);
    expect_of_next_call(
        t, (Expectation){.allowed = CODES(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)});
    Read read = read_after(t, source, TYPE_UCHAR, failed);
    judge_by(t, RULE_EV_FAILED, LOOSELY); /* what follows a termination is left to the driver */
    expect_data(t, "The host's memory after the refused read", read.host_memory,
                fill(TYPE_UCHAR, 16, UNREAD_BYTE));
}

static void out_of_order(Test *t)
{
    require(t, device_limit(t, "queue_properties") & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE,
            "The device has no out-of-order queues.");
    Buffer *held = buffer(t, sentinel(TYPE_UINT, 4)), *other = buffer(t, sentinel(TYPE_UINT, 4));
    switch_to_new_queue(t, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    Event *gate = user_event(t);
    Event *held_write = start_write(t, held, UINTS(1, 2, 3, 4), gate);
    Event *other_write = start_write(t, other, UINTS(5, 6, 7, 8), NULL);
    flush_queue(t);
    bool has_overtaken = completes_within(t, other_write, 2000).value;
    expect_number(t, completes_within(t, held_write, 20), IS_EQUAL_TO,
                  constant(0, "since it waits on a pending user event"));

    end_user_event(t, gate, CL_COMPLETE);
    await(t, held_write);
    await(t, other_write);
    expect_data(t, "The held write", held, UINTS(1, 2, 3, 4));
    expect_data(t, "The other write", other, UINTS(5, 6, 7, 8));
    if (!has_overtaken)
        note(t, "A write that waits on nothing stays behind one that is held. Code that needs it "
                "to go first deadlocks here.");
    summarize(t, "The second write went past the one that was held.");
}

static const Case cases[] = {
    {"event/wait-on-already-failed-event",
     .asks = "Does a blocking read give up when it waits on an event that has already failed?",
     .story = "The failure came before the read was queued, so nothing ever woke the read. Other "
              "drivers run it, or report success without running it.",
     .source = "PoCL, 2026: https://github.com/pocl/pocl/pull/2214 and "
               "https://github.com/KhronosGroup/OpenCL-Docs/issues/483",
     .rule = RULE_EV_FAILED, .tags = MAY_STALL, .run = already_failed},
    {"event/out-of-order-queue-user-event",
     .asks = "Does an out-of-order queue go on while one command waits on a user event?",
     .story = "A test assumed that it does, and hung on drivers that keep the order anyway.",
     .source = "Several drivers, 2023: https://github.com/KhronosGroup/OpenCL-CTS/issues/1661",
     .rule = RULE_EV_ORDER, .run = out_of_order},
};
