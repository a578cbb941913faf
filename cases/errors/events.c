#include "device_features.h"

static Object *completed_user_event(Test *t)
{
    Event *event = user_event(t);
    end_user_event(t, event, CL_COMPLETE);
    return event;
}

static Object *failed_user_event(Test *t)
{
    Event *event = user_event(t);
    Stance stance = t->stance;
    judge_by(t, RULE_EV_FAILED, MAY_BE_REFUSED);
    end_user_event(t, event, CL_OUT_OF_RESOURCES);
    judge_by(t, stance.rule, stance.leniency);
    return event;
}

static Call valid_status(Test *t)
{
    return kept_call(t, OPENCL("clSetUserEventStatus", with_object("event", user_event(t)),
                               with_status("status", CL_COMPLETE)));
}

static const ErrorRow status_rows[] = {
    {"The event is of a command", {OBJECT("event", complete_event)}, {CL_INVALID_EVENT}},
    {"The status is CL_RUNNING", {NUMBER("status", CL_RUNNING)}, {CL_INVALID_VALUE}},
    {"The status is CL_SUBMITTED", {NUMBER("status", CL_SUBMITTED)}, {CL_INVALID_VALUE}},
    {"The status is CL_QUEUED", {NUMBER("status", CL_QUEUED)}, {CL_INVALID_VALUE}},
    {"The status is undefined and positive", {NUMBER("status", 100)}, {CL_INVALID_VALUE}},
    {"A complete event is completed again",
     {OBJECT("event", completed_user_event)},
     {CL_INVALID_OPERATION}},
    {"A complete event is failed",
     {OBJECT("event", completed_user_event), NUMBER("status", -1)},
     {CL_INVALID_OPERATION}},
    {"A failed event is completed", {OBJECT("event", failed_user_event)}, {CL_INVALID_OPERATION}},
};

static Call valid_callback(Test *t)
{
    Object *record = some_memory(t);
    return kept_call(t, OPENCL("clSetEventCallback", with_object("event", complete_event(t)),
                               with_status("status", CL_COMPLETE),
                               with_function("event_callback", "count_event_notice"),
                               with_object("callback_data", record)));
}

static const ErrorRow callback_rows[] = {
    {"The callback is NULL", {NONE("event_callback"), NONE("callback_data")}, {CL_INVALID_VALUE}},
    {"The status is CL_QUEUED", {NUMBER("status", CL_QUEUED)}, {CL_INVALID_VALUE}},
    {"The status is negative", {NUMBER("status", -1)}, {CL_INVALID_VALUE}},
    {"The status is undefined and positive", {NUMBER("status", 100)}, {CL_INVALID_VALUE}},
};

static Call valid_wait(Test *t)
{
    return kept_call(t, OPENCL("clWaitForEvents", with_list("event", complete_event(t))));
}

/* A loader finds the driver by the first event, so that one stays. */
static void add_event(Test *t, Call *request, Object *second)
{
    change_argument(t, request,
                    with_list("event", *find_argument(request, "event")->objects, second));
}

static void add_null(Test *t, Call *request)
{
    add_event(t, request, NULL);
}

static void add_foreign(Test *t, Call *request)
{
    add_event(t, request, foreign_event(t));
}

static void add_failed(Test *t, Call *request)
{
    add_event(t, request, failed_user_event(t));
}

static void add_complete(Test *t, Call *request)
{
    add_event(t, request, completed_user_event(t));
}

/* Where there is a loader, it answers the first two. */
static const ErrorRow wait_rows[] = {
    {"There is a list, and its length is 0", {NUMBER("event_length", 0)}, {CL_INVALID_VALUE}},
    {"The list is NULL, and its length is not 0",
     {NONE("event"), NUMBER("event_length", 1)},
     {CL_INVALID_VALUE},
     .since = 110},
    {"The second event is NULL", .codes = {CL_INVALID_EVENT}, .prepare = add_null},
    {"The events are of two contexts", .codes = {CL_INVALID_CONTEXT}, .prepare = add_foreign},
    {"The only event has failed",
     {OBJECT("event", failed_user_event)},
     {CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST}},
    {"The first of two events has failed",
     {OBJECT("event", failed_user_event)},
     {CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST},
     .prepare = add_complete},
    {"The second of two events has failed", .codes = {CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST},
     .prepare = add_failed},
};

static Call valid_old_marker(Test *t)
{
    return kept_call(t, (Call){"clEnqueueMarker"});
}

static const ErrorRow old_marker_rows[] = {
    {"The place for the event is NULL", {NONE("event")}, {CL_INVALID_VALUE}},
};

static Call valid_queued_wait(Test *t)
{
    return kept_call(t, OPENCL("clEnqueueWaitForEvents", with_object("after", complete_event(t))));
}

static const ErrorRow queued_wait_rows[] = {
    {"There is a list, and its length is 0", {NUMBER("after_length", 0)}, {CL_INVALID_VALUE}},
    {"The list is NULL, and its length is not 0",
     {NONE("after"), NUMBER("after_length", 1)},
     {CL_INVALID_VALUE}},
    {"There is no list", {NONE("after")}, {CL_INVALID_VALUE}},
    {"An event is of another context", {OBJECT("after", foreign_event)}, {CL_INVALID_CONTEXT}},
};

static Call valid_marker(Test *t)
{
    return kept_call(t, (Call){"clEnqueueMarkerWithWaitList"});
}

static Call valid_barrier(Test *t)
{
    return kept_call(t, (Call){"clEnqueueBarrierWithWaitList"});
}

static const ErrorRow marker_rows[] = {
    WAIT_LIST_ROWS,
    {"The queue is on the device",
     {OBJECT("queue", default_device_queue)},
     {CL_INVALID_COMMAND_QUEUE}},
};

static const Case cases[] = {
    ERROR_CASE(clSetUserEventStatus, status_rows, valid_status, NOTHING_LEFT_OUT),
    ERROR_CASE(clSetEventCallback, callback_rows, valid_callback, NOTHING_LEFT_OUT),
    ERROR_CASE(clWaitForEvents, wait_rows, valid_wait, NOTHING_LEFT_OUT),
    ERROR_CASE(clEnqueueMarker, old_marker_rows, valid_old_marker, NOTHING_LEFT_OUT),
    ERROR_CASE(clEnqueueWaitForEvents, queued_wait_rows, valid_queued_wait, NOTHING_LEFT_OUT),
    ERROR_CASE(clEnqueueMarkerWithWaitList, marker_rows, valid_marker, NOTHING_LEFT_OUT),
    ERROR_CASE(clEnqueueBarrierWithWaitList, marker_rows, valid_barrier, NOTHING_LEFT_OUT),
};
