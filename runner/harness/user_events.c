/* Events that the case ends itself, and ways to watch an event without waiting on it. */
#include <uv.h>

#include "harness/calls.h"
#include "opencl/entries.h"

enum { CALLBACK_MILLISECONDS = 2000 };

struct Callback {
    uv_mutex_t lock;
    unsigned calls, error_calls;
    bool releases_event;
    const char *name;
};

Event *user_event(Test *t)
{
    return call(t, (Call){"clCreateUserEvent"});
}

void end_user_event(Test *t, Event *event, cl_int status)
{
    t->is_tainted |= status < 0; /* AS-AFTERMATH */
    call(t, OPENCL("clSetUserEventStatus", with_object("event", event),
                   with_status("status", status)));
}

static void CL_CALLBACK count_call(cl_event event, cl_int status, void *data)
{
    Callback *callback = data;
    if (callback->releases_event)
        cl.clReleaseEvent(event);
    uv_mutex_lock(&callback->lock);
    callback->calls++;
    callback->error_calls += status < 0;
    uv_mutex_unlock(&callback->lock);
}

Callback *on_completion(Test *t, Event *event, CallbackAction action)
{
    require_call(t, "clSetEventCallback");
    /* Never freed, since a faulty driver may call at any later time. */
    Callback *callback = allocate(sizeof *callback);
    callback->releases_event = action == RELEASE_THE_EVENT;
    uv_mutex_init(&callback->lock);
    Call request = OPENCL("clSetEventCallback", with_object("event", event),
                          with_status("status", CL_COMPLETE),
                          with_flag("releases_event", callback->releases_event));
    request.callback = (Function)count_call;
    request.callback_data = callback;
    Announced *announced = announce(t, request);
    callback->name = announced->made->name;
    returned(t, invoke(t, announced));
    event->is_let_go |= callback->releases_event;
    return callback;
}

/* Sleeps a moment, unless the time is up. */
static bool waits_on(uint64_t start, unsigned milliseconds)
{
    if ((uv_hrtime() - start) / 1000000 >= milliseconds)
        return false;
    uv_sleep(1);
    return true;
}

Calls await_calls(Callback *callback)
{
    Calls calls = {
        {0, label("the number of callbacks within %d ms", CALLBACK_MILLISECONDS), callback->name,
         "calls", .depends_on_time = true},
        {0, label("the number of callbacks with a negative status"), callback->name, "error_calls"},
    };
    uint64_t start = uv_hrtime();
    do {
        uv_mutex_lock(&callback->lock);
        calls.all.value = callback->calls;
        calls.with_error.value = callback->error_calls;
        uv_mutex_unlock(&callback->lock);
    } while (!calls.all.value && waits_on(start, CALLBACK_MILLISECONDS));
    return calls;
}

Number completes_within(Test *t, const Event *event, unsigned milliseconds)
{
    Call request = OPENCL("clGetEventInfo", with_object("event", event),
                          with_query(CL_EVENT_COMMAND_EXECUTION_STATUS), with_room(TYPE_INT, 1),
                          with_number("polled_milliseconds", milliseconds));
    request.matters = true;
    Announced *announced = announce(t, request);
    cl_int code, *status = announced->made->contents;
    *status = CL_QUEUED;
    uint64_t start = uv_hrtime();
    do
        code = invoke(t, announced);
    while (code == CL_SUCCESS && *status > CL_COMPLETE && waits_on(start, milliseconds));
    t->reply = (Reply){.has_status = true, .status = *status};
    returned(t, code);
    return (Number){*status == CL_COMPLETE, label("the truth of \"%s is complete\"", event->name),
                    announced->made->name, "is_complete"};
}
