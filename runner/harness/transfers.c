/* Commands that write, fill and copy. */
#include <string.h>

#include "harness/calls.h"

Event *start_write(Test *t, Buffer *target, Data contents, const Event *after)
{
    return call(t, OPENCL("clEnqueueWriteBuffer", with_object("object", target),
                          with_flag("blocking", false), with_data("data", contents),
                          with_wait_for(after)));
}

void write_static_array(Test *t, Buffer *target, Data array, bool is_const)
{
    if (array.kind != DATA_VALUES || array.value_count != array.count)
        give_up(t, "write_static_array() needs values() of a whole array.");
    call(t, OPENCL("clEnqueueWriteBuffer", with_object("object", target),
                   with_flag("blocking", true), with_memory("data", array, array.values),
                   with_text("storage", is_const ? "static const" : "static")));
}

Event *start_fill(Test *t, Buffer *target, Data pattern, size_t offset, size_t bytes,
                  const Event *after)
{
    void *host = keep(t, data_contents(&pattern));
    Announced *announced = announce(
        t, OPENCL("clEnqueueFillBuffer", with_object("object", target),
                  with_memory("pattern", pattern, host), with_text("storage", "reused"),
                  with_number("offset", offset), with_number("size", bytes), with_wait_for(after)));
    cl_int code = invoke(t, announced);
    memset(host, UNREAD_BYTE, data_bytes(&pattern));
    return returned(t, code) ? announced->made : NULL;
}

void fill_image(Test *t, Buffer *image, Data colour)
{
    Event *event = call(t, OPENCL("clEnqueueFillImage", with_object("object", image),
                                  with_data("colour", colour), with_sizes("origin", RANGE(0, 0, 0)),
                                  with_sizes("region", image->region)));
    if (event)
        await(t, event);
}

static Argument with_triple(const char *key, const size_t triple[3])
{
    return with_sizes(key, RANGE(triple[0], triple[1], triple[2]));
}

bool copy_within(Test *t, Buffer *both, const RectangleCopy *copy)
{
    Event *event = call(t, OPENCL("clEnqueueCopyBufferRect", with_object("object", both),
                                  with_object("target", both), with_triple("from", copy->from),
                                  with_triple("to", copy->to), with_triple("region", copy->region),
                                  with_number("row_pitch", copy->row_pitch),
                                  with_number("slice_pitch", copy->slice_pitch),
                                  with_number("target_row_pitch", copy->row_pitch),
                                  with_number("target_slice_pitch", copy->slice_pitch)));
    if (event)
        await(t, event);
    return event != NULL;
}
