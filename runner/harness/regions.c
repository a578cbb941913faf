/* Views of a part of a buffer: sub-buffers and mappings. */
#include "harness/calls.h"

Buffer *sub_buffer(Test *t, Buffer *parent, size_t origin, size_t bytes)
{
    return call(t, OPENCL("clCreateSubBuffer", with_object("object", parent),
                          with_number("flags", CL_MEM_READ_WRITE),
                          with_number("create_type", CL_BUFFER_CREATE_TYPE_REGION),
                          with_number("origin", origin), with_number("size", bytes)));
}

Mapping map_for_reading(Test *t, Buffer *source, Type type, size_t first, size_t count)
{
    Announced *announced = announce(
        t, OPENCL("clEnqueueMapBuffer", with_object("object", source), with_flag("blocking", true),
                  with_number("map_flags", CL_MAP_READ), with_text("type", type_name(type)),
                  with_number("offset", first * type_size(type)),
                  with_number("size", count * type_size(type))));
    returned(t, invoke(t, announced));
    Buffer *view = announced->made;
    Number distance = {(uintptr_t)view->contents - (uintptr_t)source->host,
                       label("the mapped pointer minus host_ptr"), view->name, "distance"};
    return (Mapping){source, view, distance};
}

void unmap(Test *t, Mapping mapping)
{
    Event *event = call(t, OPENCL("clEnqueueUnmapMemObject", with_object("object", mapping.source),
                                  with_object("mapping", mapping.view)));
    if (event)
        await(t, event);
}
