/* Nothing but an event may be released while a command waits on a user event. So these parts keep
 * the queue busy instead. */
#include "objects.h"

enum { LAUNCHES = 12 };

static Object *a_queue(Test *t)
{
    return call(t, (Call){"clCreateCommandQueue"});
}

static Object *a_buffer(Test *t)
{
    return sums_in(t, the_context(t));
}

static Object *an_image(Test *t)
{
    require_images(t);
    return image_2d(t, (cl_image_format){CL_RGBA, CL_UNORM_INT8}, 1, 1, fill(TYPE_UCHAR, 4, 0));
}

static Object *a_sampler(Test *t)
{
    require_images(t);
    return sampler(t, false, CL_ADDRESS_NONE, CL_FILTER_NEAREST);
}

static Object *a_program(Test *t)
{
    return create_program(t, kernel_source(t, "object_add"), "");
}

static Object *a_kernel(Test *t)
{
    return new_kernel(t, build_program(t, "object_add", ""), "object_add")->object;
}

static Object *an_event(Test *t)
{
    require_version(t, 110); /* for CL_EVENT_CONTEXT */
    Event *event = start_write(t, a_buffer(t), UINTS(1), NULL);
    finish_queue(t);
    return event;
}

typedef struct {
    const char *name;
    Object *(*make)(Test *t);
    const char *retain, *release, *ask, *query_name;
    cl_uint query; /* for its context */
} Counted;

#define COUNTED(name, make, retain, release, ask, query) \
    { \
        name, make, retain, release, ask, #query, query \
    }

static const Counted counted[] = {
    COUNTED("A queue", a_queue, "clRetainCommandQueue", "clReleaseCommandQueue",
            "clGetCommandQueueInfo", CL_QUEUE_CONTEXT),
    COUNTED("A buffer", a_buffer, "clRetainMemObject", "clReleaseMemObject", "clGetMemObjectInfo",
            CL_MEM_CONTEXT),
    COUNTED("An image", an_image, "clRetainMemObject", "clReleaseMemObject", "clGetMemObjectInfo",
            CL_MEM_CONTEXT),
    COUNTED("A sampler", a_sampler, "clRetainSampler", "clReleaseSampler", "clGetSamplerInfo",
            CL_SAMPLER_CONTEXT),
    COUNTED("A program", a_program, "clRetainProgram", "clReleaseProgram", "clGetProgramInfo",
            CL_PROGRAM_CONTEXT),
    COUNTED("A kernel", a_kernel, "clRetainKernel", "clReleaseKernel", "clGetKernelInfo",
            CL_KERNEL_CONTEXT),
    COUNTED("An event", an_event, "clRetainEvent", "clReleaseEvent", "clGetEventInfo",
            CL_EVENT_CONTEXT),
};

static void retain_and_release(Test *t, const Object *object, const char *retain,
                               const char *release)
{
    for (int i = 0; i < 4; i++)
        call(t, OPENCL(i < 2 ? retain : release, with_object("object", object)));
}

static void survives_its_references(Test *t, const void *argument)
{
    const Counted *row = argument;
    Object *object = row->make(t);
    retain_and_release(t, object, row->retain, row->release);
    Answer context = query_of(t, row->ask, object->kind == OBJECT_EVENT ? "event" : "object",
                              object, row->query, row->query_name, TYPE_SIZE, 1);
    expect_that(t, called(answer_is(t, context, 0, the_context(t)), "it still tells its context"));
}

static void expect_context_works(Test *t, const Object *context)
{
    use_queue_on(t, context, the_device(t));
    expect_added(t, sums_in(t, context), 0);
}

static void context_survives(Test *t, const void *unused)
{
    (void)unused;
    Object *context = call(t, (Call){"clCreateContext"});
    retain_and_release(t, context, "clRetainContext", "clReleaseContext");
    expect_context_works(t, context);
}

static void root_device_survives(Test *t, const void *unused)
{
    (void)unused;
    retain_and_release(t, the_device(t), "clRetainDevice", "clReleaseDevice");
    expect_equal(t, device_number(t, CL_DEVICE_REFERENCE_COUNT, TYPE_UINT), 1);
    expect_context_works(t, call(t, (Call){"clCreateContext"}));
}

static void references(Test *t)
{
    for (size_t i = 0; i < COUNT_OF(counted); i++)
        run_part(t, counted[i].name, survives_its_references, &counted[i]);
    run_part(t, "A context", context_survives, NULL);
    run_part(t, "A root device", root_device_survives, NULL);
}

static Event *start_launches(Test *t, const Kernel *kernel)
{
    for (int i = 1; i < LAUNCHES; i++)
        call(t, OPENCL("clEnqueueNDRangeKernel", with_object("kernel", kernel->object),
                       with_sizes("global", RANGE(SUMS)), with_sizes("local", RANGE(1)),
                       without("event")));
    return start_items(t, kernel, SUMS, NULL);
}

static void program_and_kernel(Test *t, const void *unused)
{
    (void)unused;
    Program *program = build_program(t, "object_add", "");
    Buffer *sums = a_buffer(t);
    Kernel *kernel = adder(t, program, sums, 1);
    release_now(t, program);
    start_launches(t, kernel);
    release_now(t, kernel->object);
    expect_added(t, sums, LAUNCHES);
}

static void buffer_in_use(Test *t, const void *program)
{
    Buffer *sums = a_buffer(t), *copy = buffer(t, sentinel(TYPE_UINT, SUMS));
    start_launches(t, adder(t, program, sums, 1));
    call(t, OPENCL("clEnqueueCopyBuffer", with_object("object", sums), with_object("target", copy),
                   with_number("size", sums->bytes), without("event")));
    release_now(t, sums);
    buffer(t, sentinel(TYPE_UINT, SUMS)); /* takes over the memory, if that was freed */
    expect_added(t, copy, LAUNCHES);
}

static void parent_buffer(Test *t, const void *program)
{
    Buffer *parent = a_buffer(t), *sums = sub_buffer(t, parent, 0, parent->bytes);
    release_now(t, parent);
    buffer(t, sentinel(TYPE_UINT, SUMS));
    await(t, start_items(t, adder(t, program, sums, 5), SUMS, NULL));
    expect_added(t, sums, 5);
}

static void busy_queue(Test *t, const void *program)
{
    Buffer *sums = a_buffer(t);
    Object *queue = use_queue_on(t, the_context(t), the_device(t));
    Event *last = start_launches(t, adder(t, program, sums, 1));
    t->queue = NULL;
    release_now(t, queue);
    await(t, last);
    expect_added(t, sums, LAUNCHES);
}

static void context_in_use(Test *t, const void *unused)
{
    (void)unused;
    Object *context = call(t, (Call){"clCreateContext"});
    Program *program = adder_in(t, context);
    Buffer *sums = sums_in(t, context);
    use_queue_on(t, context, the_device(t));
    release_now(t, context);
    start_launches(t, adder(t, program, sums, 1));
    expect_added(t, sums, LAUNCHES);
}

static void events_in_wait_lists(Test *t, const void *program)
{
    Buffer *sums = a_buffer(t);
    Kernel *kernel = adder(t, program, sums, 1);
    Event *gate = user_event(t), *first = start_items(t, kernel, SUMS, gate);
    Event *second = start_items(t, kernel, SUMS, first);
    release_now(t, first);
    release_now(t, second);
    end_user_event(t, gate, CL_COMPLETE);
    release_now(t, gate);
    expect_added(t, sums, 2);
}

static void event_outlives_all(Test *t, const void *unused)
{
    (void)unused;
    Object *context = call(t, (Call){"clCreateContext"});
    Object *queue = use_queue_on(t, context, the_device(t));
    Buffer *target = sums_in(t, context);
    Event *event = start_write(t, target, UINTS(1), NULL);
    finish_queue(t);
    t->queue = NULL;
    release_now(t, target);
    release_now(t, queue);
    release_now(t, context);
    await(t, event);
    expect_equal(t, status_of(t, event), CL_COMPLETE);
}

static void early_releases(Test *t)
{
    Program *program = build_program(t, "object_add", "");
    run_part(t, "A program before its kernel, and that before its launches", program_and_kernel,
             NULL);
    run_part(t, "A buffer before its commands", buffer_in_use, program);
    run_part(t, "A buffer before its sub-buffer", parent_buffer, program);
    run_part(t, "A queue before its commands", busy_queue, program);
    run_part(t, "A context before its queue, program and buffer", context_in_use, NULL);
    run_part(t, "Events before their commands", events_in_wait_lists, program);
    run_part(t, "A queue and a context before their event", event_outlives_all, NULL);
}

static const Case cases[] = {
    {"object/retain-and-release",
     .asks = "Does each kind of object outlive the references that were added and taken away?",
     .story = "Wrappers in C++ and Python retain an object with every copy of its handle.",
     .source = "The specification", .rule = RULE_OB_LIFETIME, .run = references},
    {"object/released-while-in-use",
     .asks = "Does an object that was released last as long as others need it?",
     .story = "A garbage collector releases objects in any order, and does not wait for the queue.",
     .source = "The specification", .rule = RULE_OB_LIFETIME, .run = early_releases},
};
