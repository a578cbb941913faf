/* What the cases on objects share. They use few sources, and always groups of one item, so that a
 * driver's cache spares most of the compiling. */
#pragma once

#include "harness/notices.h"

enum { SUMS = 8 };

/* `key` is the name that the function's row has for the object. */
static inline Answer query_of(Test *t, const char *function, const char *key, const Object *object,
                              cl_uint query, const char *name, Type type, size_t count)
{
    return answer_to(t, OPENCL(function, with_object(key, object), with_text("query", name),
                               with_number("query_value", query), with_room(type, count)));
}

#define object_answer(t, function, object, query, type, count) \
    query_of(t, function, "object", object, query, #query, type, count)
#define object_number(t, function, object, query, type) \
    answer_value(query_of(t, function, "object", object, query, #query, type, 1), 0)

static inline void expect_equal(Test *t, Number actual, uint64_t expected)
{
    expect_number(t, actual, IS_EQUAL_TO, constant(expected, ""));
}

/* False after a refusal that expect_of_next_call() allowed. */
static inline bool succeeds(Test *t, Call request)
{
    return returned(t, invoke(t, announce(t, request)));
}

static inline Buffer *text_on_host(Test *t, const char *text)
{
    return call(t, OPENCL("host_text", with_text("text", text)));
}

/* Programs */

/* Makes a call that builds or compiles `program`, and keeps the log. */
static inline Program *with_log(Test *t, Program *program, Call request)
{
    return compiled(t, program, invoke(t, announce(t, request)));
}

static inline Program *built(Test *t, Program *program, const char *options)
{
    return with_log(
        t, program,
        OPENCL("clBuildProgram", with_object("program", program), with_text("options", options)));
}

static inline Program *linked(Test *t, const char *options, Argument inputs)
{
    Announced *announced =
        announce(t, OPENCL("clLinkProgram", with_text("options", options), inputs));
    cl_int code = invoke(t, announced);
    if (announced->made->handle)
        attach_build_log(t, announced->made);
    return returned(t, code) ? announced->made : NULL;
}

static inline void require_compiler(Test *t)
{
    require(t, device_limit(t, "compiler_available"), "The device has no compiler.");
    require(t, !equal(get_text(device(t)->description, "type"), "custom"),
            "A custom device need not run OpenCL C.");
}

static inline void require_linker(Test *t)
{
    require_call(t, "clLinkProgram");
    require(t, device_limit(t, "linker_available"), "The device has no linker.");
}

/* object_add, built for all devices of another context. */
static inline Program *adder_in(Test *t, Object *context)
{
    require_compiler(t);
    Program *program = call(t, OPENCL("clCreateProgramWithSource", with_object("context", context),
                                      with_text("source", kernel_source(t, "object_add"))));
    return with_log(t, program,
                    OPENCL("clBuildProgram", with_object("program", program), without("devices"),
                           with_text("options", "")));
}

typedef struct {
    Buffer *bytes;
    Number size;
} Binary;

static inline Binary saved(Test *t, const Program *program)
{
    Number size = object_number(t, "clGetProgramInfo", program, CL_PROGRAM_BINARY_SIZES, TYPE_SIZE);
    require_that(t, size, "The driver has no binary to give.");
    Buffer *bytes = host_room(t, TYPE_UCHAR, size);
    call(t,
         OPENCL("clGetProgramInfo", with_object("object", program), with_query(CL_PROGRAM_BINARIES),
                with_list("room", bytes), with_number("room_bytes", sizeof(void *))));
    return (Binary){bytes, size};
}

static inline Program *loaded(Test *t, Binary binary)
{
    return call(t, OPENCL("clCreateProgramWithBinary",
                          with_object("lengths", HOST_LIST(t, binary.size)),
                          with_list("binaries", binary.bytes)));
}

#define expect_binary_type(t, program, type) \
    expect_number( \
        t, object_number(t, "clGetProgramBuildInfo", program, CL_PROGRAM_BINARY_TYPE, TYPE_UINT), \
        IS_EQUAL_TO, named_constant(type))

/* Kernels, of any context */

static inline Kernel *as_kernel(Test *t, Object *object)
{
    Kernel *kernel = scratch(t, sizeof *kernel);
    kernel->object = object;
    return kernel;
}

static inline Kernel *new_kernel(Test *t, const Program *program, const char *name)
{
    return as_kernel(t, call(t, OPENCL("clCreateKernel", with_object("program", program),
                                       with_text("name", name))));
}

static inline Event *start_items(Test *t, const Kernel *kernel, uint64_t items, const Event *after)
{
    return call(t, OPENCL("clEnqueueNDRangeKernel", with_object("kernel", kernel->object),
                          with_sizes("global", RANGE(items)), with_sizes("local", RANGE(1)),
                          with_wait_for(after)));
}

/* Runs one item, with a new buffer as its first argument. */
static inline void expect_result(Test *t, const char *what, Kernel *kernel, Data expected)
{
    Buffer *out = set_output(t, kernel, 0, expected.type, expected.count);
    await(t, start_items(t, kernel, 1, NULL));
    expect_data(t, what, out, expected);
}

/* What object_add is to work on: the numbers from 0. */
static inline Buffer *sums_in(Test *t, const Object *context)
{
    return call(t, OPENCL("clCreateBuffer", with_object("context", context),
                          with_number("flags", CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR),
                          with_number("size", SUMS * sizeof(cl_uint)),
                          with_data("data", sequence(TYPE_UINT, SUMS, 0, 1))));
}

static inline Kernel *adder(Test *t, const Program *program, Buffer *sums, cl_uint addend)
{
    Kernel *kernel = new_kernel(t, program, "object_add");
    set_buffer(t, kernel, 0, sums);
    set_value(t, kernel, 1, UINTS(addend));
    return kernel;
}

static inline void expect_added(Test *t, Buffer *sums, cl_uint total)
{
    expect_data(t, "The sums", sums, sequence(TYPE_UINT, SUMS, total, 1));
}

/* Runs object_add of a program that was built with that EXTRA. */
static inline void expect_adder_works(Test *t, const Program *program, cl_uint extra)
{
    Buffer *sums = sums_in(t, the_context(t));
    await(t, start_items(t, adder(t, program, sums, 5), SUMS, NULL));
    expect_added(t, sums, 5 + extra);
}

/* Queues and events */

/* Later commands of the part go to the new queue. */
static inline Object *use_queue_on(Test *t, const Object *context, const Object *on)
{
    return t->queue = call(t, OPENCL("clCreateCommandQueue", with_object("context", context),
                                     with_object("device", on)));
}

static inline Number status_of(Test *t, const Event *event)
{
    return answer_value(query_of(t, "clGetEventInfo", "event", event,
                                 CL_EVENT_COMMAND_EXECUTION_STATUS,
                                 "CL_EVENT_COMMAND_EXECUTION_STATUS", TYPE_UINT, 1),
                        0);
}
