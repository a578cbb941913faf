/* Buffers, and reading them and images back. */
#include <stdlib.h>
#include <string.h>

#include "harness/calls.h"
#include "harness/system.h"

static void require_room_for(Test *t, const Data *contents)
{
    require(t, data_bytes(contents) <= device_limit(t, "max_mem_alloc_size"),
            "The device cannot allocate %s bytes.", count_label(data_bytes(contents)).text);
}

static Buffer *create_buffer(Test *t, Data contents, cl_mem_flags flags, void *host,
                             bool is_guarded)
{
    Buffer *made = call(t, OPENCL("clCreateBuffer", with_number("flags", flags),
                                  with_number("size", data_bytes(&contents)),
                                  with_memory("data", contents, host),
                                  only_if(is_guarded, with_flag("guard_page", true))));
    if (made)
        made->host = host;
    return made;
}

Buffer *buffer_with_flags(Test *t, Data contents, cl_mem_flags flags)
{
    require_room_for(t, &contents);
    if (flags & CL_MEM_USE_HOST_PTR)
        return create_buffer(t, contents, flags, keep(t, data_contents(&contents)), false);
    /* The driver makes its own copy, so a large buffer need not stand in memory three times. */
    if (contents.kind == DATA_VALUES && contents.value_count == contents.count)
        return create_buffer(t, contents, flags, (void *)contents.values, false);
    size_t place = t->arena.count;
    Buffer *made = create_buffer(t, contents, flags, keep(t, data_contents(&contents)), false);
    arena_free_one(&t->arena, place);
    return made;
}

Buffer *bare_buffer(Test *t, uint64_t bytes)
{
    require(t, bytes == (size_t)bytes, "A 32-bit host cannot express %s bytes.",
            count_label(bytes).text);
    return call(t, OPENCL("clCreateBuffer", with_number("flags", CL_MEM_READ_WRITE),
                          with_number("size", bytes)));
}

Buffer *buffer_before_guard_page(Test *t, Data contents)
{
    require_room_for(t, &contents);
    void *host = memory_before_guard_page(data_bytes(&contents));
    require(t, host, "The system gives no memory with a guard page.");
    memcpy(host, keep(t, data_contents(&contents)), data_bytes(&contents));
    return create_buffer(t, contents, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, host, true);
}

Buffer *buffer(Test *t, Data contents)
{
    return buffer_with_flags(t, contents, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR);
}

Read read_after(Test *t, Buffer *source, Type type, const Event *after)
{
    bool is_image = source->kind == OBJECT_IMAGE;
    Type whole = source->bytes % type_size(type) ? TYPE_UCHAR : type; /* room for every byte */
    Announced *announced = announce(
        t, OPENCL(is_image ? "clEnqueueReadImage" : "clEnqueueReadBuffer",
                  with_object("object", source), with_flag("blocking", true),
                  with_room(whole, source->bytes / type_size(whole)),
                  only_if(is_image, with_sizes("origin", RANGE(0, 0, 0))),
                  only_if(is_image, with_sizes("region", source->region)), with_wait_for(after)));
    return (Read){announced->made, returned(t, invoke(t, announced))};
}

const void *read_contents(Test *t, Buffer *source, Type type)
{
    bool is_fresh = source->contents && source->read_at == t->writes && source->read_as == type;
    if (is_fresh || source->kind == OBJECT_VALUES)
        return source->contents;
    source->read_into = read_after(t, source, type, NULL).host_memory;
    source->read_as = type;
    source->read_at = t->writes;
    return source->contents = source->read_into->contents;
}

uint64_t peek(Test *t, Buffer *source, Type type, size_t index)
{
    if ((index + 1) * type_size(type) > source->bytes)
        give_up(t, "The case reads past the end of %s.", source->name);
    return load_element(type, read_contents(t, source, type), index);
}
