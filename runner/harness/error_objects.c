/* Objects that many tables of errors need. */
#include "harness/errors.h"

Object *small_buffer(Test *t)
{
    return buffer(t, sequence(TYPE_UCHAR, SMALL_BUFFER_BYTES, 0, 1));
}

Object *foreign_context(Test *t)
{
    return call(t, (Call){"clCreateContext"});
}

Object *foreign_queue(Test *t)
{
    return call(t, OPENCL("clCreateCommandQueue", with_object("context", foreign_context(t))));
}

static Object *buffer_in(Test *t, const Object *context)
{
    return call(t, OPENCL("clCreateBuffer", with_object("context", context),
                          with_number("flags", CL_MEM_READ_WRITE),
                          with_number("size", SMALL_BUFFER_BYTES)));
}

Object *foreign_buffer(Test *t)
{
    return buffer_in(t, foreign_context(t));
}

/* Of a command, since OpenCL 1.0 has no user events. */
static Object *event_in(Test *t, const Object *context, const Object *queue)
{
    Object *target = buffer_in(t, context);
    Event *event = call(t, OPENCL("clEnqueueWriteBuffer", with_object("queue", queue),
                                  with_object("object", target), with_flag("blocking", true),
                                  with_data("data", UINTS(1))));
    await(t, event);
    return event;
}

Object *complete_event(Test *t)
{
    return event_in(t, the_context(t), the_queue(t));
}

Object *foreign_event(Test *t)
{
    Object *context = foreign_context(t);
    return event_in(t, context,
                    call(t, OPENCL("clCreateCommandQueue", with_object("context", context))));
}
