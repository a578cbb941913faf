/* The smallest valid call of each function that enqueues a command. */
#pragma once

#include <string.h>

#include "subjects.h"

#define CORNER RANGE(0, 0, 0)

static inline Call on_a_buffer(Test *t, const char *function)
{
    return kept_call(t, OPENCL(function, with_object("object", small_buffer(t)),
                               with_flag("blocking", true), with_number("size", 16)));
}

static inline Call on_an_image(Test *t, const char *function)
{
    return kept_call(t, OPENCL(function, with_object("object", subject_image(t)),
                               with_flag("blocking", true), with_sizes("origin", CORNER),
                               with_sizes("region", RANGE(2, 2, 1))));
}

static inline Call and_also(Test *t, Call request, Argument argument)
{
    change_argument(t, &request, argument);
    return request;
}

static inline Buffer *host_bytes(Test *t)
{
    return host_copy(t, fill(TYPE_UCHAR, SMALL_BUFFER_BYTES, 1));
}

static inline Event *read_into_host(Test *t, Call request)
{
    request = and_also(t, request, with_object("room", host_bytes(t)));
    return call(t, and_also(t, request, with_number("room_bytes", 16)));
}

static inline Event *read_buffer(Test *t, const char *function)
{
    return read_into_host(t, on_a_buffer(t, function));
}

static inline Event *write_buffer(Test *t, const char *function)
{
    return call(t, and_also(t, on_a_buffer(t, function), with_data("data", UINTS(1, 2))));
}

static inline Event *fill_buffer(Test *t, const char *function)
{
    return call(t, and_also(t, on_a_buffer(t, function), with_data("pattern", UINTS(1))));
}

static inline Event *transfer_rectangle(Test *t, const char *function)
{
    return call(t, OPENCL(function, with_object("object", small_buffer(t)),
                          with_flag("blocking", true), with_sizes("origin", CORNER),
                          with_sizes("host_origin", CORNER), with_sizes("region", RANGE(4, 2, 1)),
                          with_object("data", host_bytes(t))));
}

static inline Event *copy(Test *t, const char *function, Object *source, Object *target)
{
    return call(t, OPENCL(function, with_object("object", source), with_object("target", target),
                          with_number("size", 16), with_sizes("from", CORNER),
                          with_sizes("to", CORNER), with_sizes("region", RANGE(2, 2, 1))));
}

static inline Event *copy_buffer(Test *t, const char *function)
{
    Object *source = small_buffer(t);
    return copy(t, function, source, small_buffer(t));
}

static inline Event *copy_image(Test *t, const char *function)
{
    Object *source = subject_image(t);
    return copy(t, function, source, subject_image(t));
}

static inline Event *copy_from_image(Test *t, const char *function)
{
    Object *source = subject_image(t);
    return copy(t, function, source, small_buffer(t));
}

static inline Event *copy_to_image(Test *t, const char *function)
{
    Object *source = small_buffer(t);
    return copy(t, function, source, subject_image(t));
}

static inline Event *read_image(Test *t, const char *function)
{
    return read_into_host(t, on_an_image(t, function));
}

static inline Event *write_image(Test *t, const char *function)
{
    return call(t, and_also(t, on_an_image(t, function), with_data("data", UINTS(1, 2, 3, 4))));
}

static inline Event *fill_an_image(Test *t, const char *function)
{
    return call(t, and_also(t, on_an_image(t, function), with_data("colour", UINTS(1, 2, 3, 4))));
}

/* Returns the event of the mapping, or of its end. */
static inline Event *map_and_unmap(Test *t, Call request, bool wants_the_end)
{
    Buffer *place = HOST_LIST(t, constant(0, ""));
    request = and_also(t, request, with_number("map_flags", CL_MAP_READ));
    Object *mapping = call(t, and_also(t, request, with_object("event", place)));
    Event *start = adopt(t, place, 0, OBJECT_EVENT);
    Event *end = call(t, OPENCL("clEnqueueUnmapMemObject", *find_argument(&request, "object"),
                                with_object("mapping", mapping)));
    await(t, end);
    return wants_the_end ? end : start;
}

static inline Event *map_buffer(Test *t, const char *function)
{
    return map_and_unmap(t, on_a_buffer(t, "clEnqueueMapBuffer"), strstr(function, "Unmap"));
}

static inline Event *map_image(Test *t, const char *function)
{
    Call request = on_an_image(t, function);
    request = and_also(t, request, with_object("row_pitch", HOST_LIST(t, constant(0, ""))));
    return map_and_unmap(t, request, false);
}

static inline Event *migrate(Test *t, const char *function)
{
    return call(t, OPENCL(function, with_list("objects", small_buffer(t))));
}

static inline Event *with_no_arguments(Test *t, const char *function)
{
    return call(t, (Call){function});
}

static inline Event *run_a_kernel(Test *t, const char *function)
{
    require_compiler(t);
    Kernel *kernel = kernel_of(t, shared_program(t), "mark");
    set_output(t, kernel, 0, TYPE_UINT, 1);
    return call(t, OPENCL(function, with_object("kernel", kernel->object),
                          with_sizes("global", RANGE(1)), with_sizes("local", RANGE(1))));
}

static inline Event *run_natively(Test *t, const char *function)
{
    Number kinds = device_number(t, CL_DEVICE_EXECUTION_CAPABILITIES, TYPE_ULONG);
    require_that(t, with_operand(t, kinds, "&", CL_EXEC_NATIVE_KERNEL),
                 "The device runs no native kernels.");
    return call(t, OPENCL(function, with_function("function", "idle_natively"),
                          with_data("data", UINTS(1))));
}

static inline Object *shared_bytes(Test *t)
{
    return shared_memory(t, constant(SMALL_BUFFER_BYTES, ""));
}

static inline Event *copy_shared(Test *t, const char *function)
{
    return call(t, OPENCL(function, with_object("target", shared_bytes(t)),
                          with_data("data", UINTS(1, 2)), with_number("size", 8)));
}

static inline Event *fill_shared(Test *t, const char *function)
{
    return call(t, OPENCL(function, with_object("pointer", shared_bytes(t)),
                          with_data("pattern", UINTS(1)), with_number("size", 8)));
}

static inline Event *map_shared(Test *t, const char *function)
{
    Object *memory = shared_bytes(t);
    Event *start = call(t, OPENCL("clEnqueueSVMMap", with_flag("blocking", true),
                                  with_number("map_flags", CL_MAP_READ),
                                  with_object("pointer", memory), with_number("size", 8)));
    Event *end = call(t, OPENCL("clEnqueueSVMUnmap", with_object("pointer", memory)));
    return strstr(function, "Unmap") ? end : start;
}

static inline Event *migrate_shared(Test *t, const char *function)
{
    return call(t, OPENCL(function, with_list("pointers", shared_bytes(t))));
}

static inline Event *free_shared(Test *t, const char *function)
{
    Object *memory = unowned_shared_memory(t, constant(SMALL_BUFFER_BYTES, ""));
    return call(t, OPENCL(function, with_list("pointers", memory)));
}
