#include "../info/subjects.h"

static const ErrorRow event_rows[] = {ANY_QUERY_ROWS(CL_PROFILING_COMMAND_END)};

static const LeftOut event_left_out[] = {
    {"The name cannot be queried for the event", "The text names no such pair."},
};

static Call times_without_profiling(Test *t)
{
    switch_to_new_queue(t, 0);
    return QUESTION(t, complete_event(t), CL_PROFILING_COMMAND_END, TYPE_ULONG, 1);
}

static Object *complete_user_event(Test *t)
{
    Event *event = user_event(t);
    end_user_event(t, event, CL_COMPLETE);
    return event;
}

static const ErrorRow profiling_rows[] = {
    ANY_QUERY_ROWS(CL_EVENT_COMMAND_TYPE),
    {"The queue has no profiling",
     {{0}},
     {CL_PROFILING_INFO_NOT_AVAILABLE},
     .instead = times_without_profiling},
    {"The queue has no profiling, and the first time is asked for",
     {ASKING(CL_PROFILING_COMMAND_QUEUED)},
     {CL_PROFILING_INFO_NOT_AVAILABLE},
     .instead = times_without_profiling},
    {"The event is a user event",
     {OBJECT("object", user_event)},
     {CL_PROFILING_INFO_NOT_AVAILABLE}},
    {"The event is a complete user event",
     {OBJECT("object", complete_user_event)},
     {CL_PROFILING_INFO_NOT_AVAILABLE}},
};

static const LeftOut profiling_left_out[] = {
    {"The command is not complete",
     "info/event-states tries it, since the command must be let go."},
};

static const Case cases[] = {
    ERROR_CASE(clGetEventInfo, event_rows, about_an_event, LEAVING_OUT(event_left_out)),
    ERROR_CASE(clGetEventProfilingInfo, profiling_rows, about_a_profiled_event,
               LEAVING_OUT(profiling_left_out)),
};
