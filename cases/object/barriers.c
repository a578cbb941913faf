/* In each part a write waits on a user event, and a copy of its data must not overtake it. */
#include "objects.h"

enum { HELD_MILLISECONDS = 10 };

typedef enum { AFTER_ALL, AFTER_WRITE } Scope;
typedef enum { IN_ORDER, OUT_OF_ORDER, OTHER_QUEUE } Place;

typedef struct {
    const char *function;
    Scope scope;
    bool is_barrier; /* or else the copy waits on its event */
    Place place;
} Fence;

static const Fence fences[] = {
    {"clEnqueueMarker", AFTER_ALL},
    {"clEnqueueMarkerWithWaitList", AFTER_ALL},
    {"clEnqueueMarkerWithWaitList", AFTER_WRITE},
    {"clEnqueueBarrier", AFTER_ALL, true},
    {"clEnqueueBarrierWithWaitList", AFTER_ALL, true},
    {"clEnqueueBarrierWithWaitList", AFTER_WRITE, true},
    {"clEnqueueWaitForEvents", AFTER_WRITE, true},
};

/* Returns the status that `watched` had while the gate was still shut. */
static Number flush_and_open(Test *t, Object *queue, Event *gate, Event *watched)
{
    Buffer *status = host_copy(t, UINTS(0));
    call(t, OPENCL("in_threads", with_function("work", "flush_or_open"), with_number("threads", 2),
                   with_number("number", HELD_MILLISECONDS), with_object("queue", queue),
                   with_list("objects", gate, watched), with_object("results", status)));
    return answer_value(host_answer(status, "the status of what waits on a held write"), 0);
}

static void holds_back(Test *t, const void *argument)
{
    const Fence *fence = argument;
    require_call(t, fence->function);
    require_version(t, 110);
    Data data = sequence(TYPE_UINT, SUMS, 100, 1);
    Buffer *source = sums_in(t, the_context(t)), *copy = sums_in(t, the_context(t));
    Buffer *other = sums_in(t, the_context(t));
    cl_command_queue_properties order =
        fence->place == OUT_OF_ORDER ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0;
    if (order)
        require_that(
            t,
            with_operand(t, device_number(t, CL_DEVICE_QUEUE_PROPERTIES, TYPE_ULONG), "&", order),
            "The device has no out-of-order queues.");
    switch_to_new_queue(t, order);
    Object *writing_queue = the_queue(t);

    Event *gate = user_event(t), *write = start_write(t, source, data, gate);
    if (fence->place == OTHER_QUEUE)
        switch_to_new_queue(t, 0);
    Event *unheld = start_write(t, other, data, NULL); /* so that the last command is not the one */
    Event *passed = call(t, OPENCL(fence->function, only_if(fence->scope == AFTER_WRITE,
                                                            with_list("after", unheld, write))));
    Event *copied = call(t, OPENCL("clEnqueueCopyBuffer", with_object("object", source),
                                   with_object("target", copy), with_number("size", source->bytes),
                                   with_wait_for(fence->is_barrier ? NULL : passed)));
    Number status = flush_and_open(t, the_queue(t), gate, passed ? passed : copied);
    call(t, OPENCL("clFlush", with_object("queue", writing_queue)));
    finish_queue(t);

    expect_data(t, "The copy", copy, data);
    expect_number(t, status, IS_AT_LEAST, named_constant(CL_RUNNING));
    if (passed)
        expect_equal(t, status_of(t, passed), CL_COMPLETE);
}

static void on_empty_queue(Test *t, const void *function)
{
    switch_to_new_queue(t, 0);
    Event *event = call(t, (Call){function});
    await(t, event);
    expect_equal(t, status_of(t, event), CL_COMPLETE);
}

static void markers_and_barriers(Test *t)
{
    static const char *const places[] = {"in order", "out of order", "across queues"};
    for (size_t i = 0; i < COUNT_OF(fences); i++) {
        Fence fence = fences[i];
        Place last = fence.scope == AFTER_WRITE ? OTHER_QUEUE : OUT_OF_ORDER;
        for (fence.place = IN_ORDER; fence.place <= last; fence.place++) {
            Label name =
                label("%s%s, %s", fence.function,
                      fence.scope == AFTER_WRITE ? " of two events" : "", places[fence.place]);
            run_part(t, name.text, holds_back, &fence);
        }
    }
    run_part(t, "A marker on an empty queue", on_empty_queue, "clEnqueueMarker");
    run_part(t, "A barrier on an empty queue", on_empty_queue, "clEnqueueBarrierWithWaitList");
}

static const Case cases[] = {
    {"object/markers-and-barriers",
     .asks = "Do markers and barriers, old and new, wait for all that they stand for?",
     .story =
         "They do nothing on one in-order queue, so a driver that ignores them passes most tests.",
     .source = "The specification", .rule = RULE_OB_BARRIER, .run = markers_and_barriers},
};
