#include "objects.h"

typedef struct {
    const char *function, *callback;
} Registry;

static const Registry of_memory = {"clSetMemObjectDestructorCallback", "count_memory_notice"};
static const Registry of_context = {"clSetContextDestructorCallback", "count_context_notice"};
static const Registry of_program = {"clSetProgramReleaseCallback", "count_program_notice"};

static Buffer *on_deletion(Test *t, Registry registry, const Object *object)
{
    Buffer *record = notice_record(t);
    bool is_registered = succeeds(t, OPENCL(registry.function, with_object("object", object),
                                            with_function("callback", registry.callback),
                                            with_object("user_data", record)));
    require(t, is_registered, "The device has no such callbacks.");
    return record;
}

static void expect_alive(Test *t, const Buffer *record)
{
    pause_for(t, 5);
    expect_number(t, notices_now(t, record), IS_EQUAL_TO,
                  constant(0, "since the object is still needed"));
}

static void expect_deleted(Test *t, const Buffer *record)
{
    expect_equal(t, await_notices(t, record, 1), 1);
}

static void expect_order(Test *t, const Buffer *earlier, const Buffer *later, const char *what)
{
    expect_deleted(t, later);
    expect_deleted(t, earlier);
    expect_that(t,
                called(combined(t, notice_order(earlier), "<", notice_order(later)), "%s", what));
}

static void expect_stack(Test *t, Registry registry, Object *object, const Buffer *first)
{
    Buffer *second = on_deletion(t, registry, object), *third = on_deletion(t, registry, object);
    expect_alive(t, third);
    release_now(t, object);
    expect_order(t, second, first, "the second callback came before the first");
    expect_order(t, third, second, "the third callback came before the second");
}

static void three_on_a_buffer(Test *t, const void *unused)
{
    (void)unused;
    Buffer *memory = sums_in(t, the_context(t));
    expect_stack(t, of_memory, memory, on_deletion(t, of_memory, memory));
}

static void three_on_an_image(Test *t, const void *unused)
{
    (void)unused;
    require_images(t);
    Buffer *image =
        image_2d(t, (cl_image_format){CL_RGBA, CL_UNORM_INT8}, 1, 1, fill(TYPE_UCHAR, 4, 0));
    expect_stack(t, of_memory, image, on_deletion(t, of_memory, image));
}

static void three_on_a_context(Test *t, const void *unused)
{
    (void)unused;
    Object *context = call(t, (Call){"clCreateContext"});
    expect_stack(t, of_context, context, on_deletion(t, of_context, context));
}

static void three_on_a_program(Test *t, const void *unused)
{
    (void)unused;
    require_version(t, 220);
    Program *program = build_program(t, "object_add", "");
    if (device(t)->limits.version > 220)
        expect_of_next_call(t, (Expectation){.allowed = CODES(CL_SUCCESS, CL_INVALID_OPERATION)});
    expect_stack(t, of_program, program, on_deletion(t, of_program, program));
}

static void retained_buffer(Test *t, const void *unused)
{
    (void)unused;
    Buffer *memory = sums_in(t, the_context(t)), *record = on_deletion(t, of_memory, memory);
    call(t, OPENCL("clRetainMemObject", with_object("object", memory)));
    call(t, OPENCL("clReleaseMemObject", with_object("object", memory)));
    expect_alive(t, record);
    release_now(t, memory);
    expect_deleted(t, record);
}

static void parent_of_sub_buffer(Test *t, const void *unused)
{
    (void)unused;
    Buffer *parent = sums_in(t, the_context(t)), *child = sub_buffer(t, parent, 0, sizeof(cl_uint));
    Buffer *of_parent = on_deletion(t, of_memory, parent),
           *of_child = on_deletion(t, of_memory, child);
    release_now(t, parent);
    expect_alive(t, of_parent);
    release_now(t, child);
    expect_deleted(t, of_parent);
    expect_deleted(t, of_child);
    judge_by(t, RULE_OB_DESTRUCTOR, LOOSELY); /* the text orders deletions, and not callbacks */
    expect_order(t, of_child, of_parent, "the sub-buffer's callback came before its parent's");
}

static void argument_of_kernel(Test *t, const void *unused)
{
    (void)unused;
    Buffer *sums = sums_in(t, the_context(t)), *record = on_deletion(t, of_memory, sums);
    adder(t, build_program(t, "object_add", ""), sums, 1);
    release_now(t, sums);
    expect_deleted(t, record);
}

/* Its queue and its event go too, since nothing says when those let go of a finished command. */
static void after_a_launch(Test *t, const void *unused)
{
    (void)unused;
    Buffer *sums = sums_in(t, the_context(t)), *record = on_deletion(t, of_memory, sums);
    Kernel *kernel = adder(t, build_program(t, "object_add", ""), sums, 1);
    Object *queue = use_queue_on(t, the_context(t), the_device(t));
    Event *launched = start_items(t, kernel, SUMS, NULL);
    release_now(t, sums);
    finish_queue(t);
    t->queue = NULL;
    release_now(t, launched);
    release_now(t, kernel->object);
    release_now(t, queue);
    expect_deleted(t, record);
}

static Object *queue_in(Test *t, const Object *context)
{
    return call(t, OPENCL("clCreateCommandQueue", with_object("context", context)));
}

typedef struct {
    Object *(*make)(Test *t, const Object *context);
} Child;

static void context_with_child(Test *t, const void *argument)
{
    Object *context = call(t, (Call){"clCreateContext"});
    Buffer *record = on_deletion(t, of_context, context);
    Object *child = ((const Child *)argument)->make(t, context);
    release_now(t, context);
    expect_alive(t, record);
    release_now(t, child);
    expect_deleted(t, record);
}

static void destructors(Test *t)
{
    run_part(t, "Three on a buffer", three_on_a_buffer, NULL);
    run_part(t, "Three on an image", three_on_an_image, NULL);
    run_part(t, "Three on a context", three_on_a_context, NULL);
    run_part(t, "Three on a program", three_on_a_program, NULL);
    run_part(t, "A buffer that is retained", retained_buffer, NULL);
    run_part(t, "A buffer that has a sub-buffer", parent_of_sub_buffer, NULL);
    run_part(t, "A buffer that is a kernel's argument", argument_of_kernel, NULL);
    run_part(t, "A buffer that a launch has used", after_a_launch, NULL);
    run_part(t, "A context that has a buffer", context_with_child, &(Child){sums_in});
    run_part(t, "A context that has a queue", context_with_child, &(Child){queue_in});
}

static const Case cases[] = {
    {"object/destructor-callbacks",
     .asks = "Are destructor callbacks called once, in reverse order, and not too soon?",
     .story = "A program frees a buffer's host memory in such a callback. Too soon corrupts the "
              "heap, and never is a leak.",
     .source = "The specification", .rule = RULE_OB_DESTRUCTOR, .run = destructors},
};
