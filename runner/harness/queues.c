/* The queue that commands go to. */
#include "harness/calls.h"

void switch_to_new_queue(Test *t, cl_command_queue_properties properties)
{
    Object *queue = call(t, OPENCL("clCreateCommandQueue", with_number("properties", properties)));
    if (queue)
        t->queue = queue;
}

void flush_queue(Test *t)
{
    call(t, (Call){"clFlush"});
}

void finish_queue(Test *t)
{
    call(t, (Call){"clFinish"});
}
