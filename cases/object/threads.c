#include "objects.h"

enum { THREADS = 4 };

/* Returns each thread's result. `input` is the objects or the source that the work takes. */
static Buffer *work_in_threads(Test *t, const char *work, unsigned number, Argument input)
{
    Buffer *results = host_copy(t, sentinel(TYPE_UINT, THREADS));
    call(t, OPENCL("in_threads", with_function("work", work), with_number("threads", THREADS),
                   with_number("number", number), input, with_object("results", results)));
    return results;
}

static unsigned rounds(Test *t)
{
    return is_thorough(t) ? 5000 : 200;
}

static void building(Test *t, const void *argument)
{
    unsigned variants = *(const unsigned *)argument;
    cl_uint expected[THREADS];
    for (unsigned i = 0; i < THREADS; i++)
        expected[i] = 1000 * (i % variants + 1) + i + 1;
    Buffer *sums = work_in_threads(t, "build_in_thread", variants,
                                   with_text("source", kernel_source(t, "object_add")));
    expect_data(t, "The threads' sums", sums, values(TYPE_UINT, THREADS, expected));
}

typedef struct {
    Program *program;
    unsigned queues;
} Launches;

static void launching(Test *t, const void *argument)
{
    const Launches *launches = argument;
    Object *objects[1 + THREADS] = {launches->program};
    for (unsigned i = 0; i < THREADS; i++)
        objects[1 + i] =
            i < launches->queues ? call(t, (Call){"clCreateCommandQueue"}) : objects[1];
    Buffer *sums = work_in_threads(t, "launch_in_thread", rounds(t),
                                   with_objects("objects", objects, COUNT_OF(objects)));
    expect_data(t, "The threads' sums", sums, sequence(TYPE_UINT, THREADS, rounds(t), rounds(t)));
}

static void making_and_releasing(Test *t, const void *program)
{
    Buffer *parent = sums_in(t, the_context(t));
    work_in_threads(t, "churn_in_thread", rounds(t),
                    with_list("objects", (Program *)program, parent));
    await(t, start_items(t, adder(t, program, parent, 5), SUMS, NULL));
    expect_added(t, parent, 5);
}

static void threads(Test *t)
{
    require_version(t, 110);
    Program *program = build_program(t, "object_add", "");
    run_part(t, "They build two programs, each twice", building, &(unsigned){2});
    if (is_thorough(t))
        run_part(t, "They build a program each", building, &(unsigned){THREADS});
    run_part(t, "They launch on one queue", launching, &(Launches){program, 1});
    run_part(t, "They launch on a queue each", launching, &(Launches){program, THREADS});
    run_part(t, "They make and release objects", making_and_releasing, program);
}

static const Case cases[] = {
    {"object/host-threads",
     .asks = "Can four threads build, launch and make objects in one context at once?",
     .story = "A compiler's front end kept global state, and builds that overlapped crashed in it.",
     .source = "Intel, 2023: https://github.com/intel/opencl-clang/pull/427",
     .rule = RULE_OB_THREADS, .run = threads},
};
