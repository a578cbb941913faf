#include "harness/harness.h"

static const char report[] = "PyOpenCL mailing list, July 2011; OS X 10.7, GeForce GT 330M";
static const char main_case[] = "compiler/nested-uint-loops";

static void run_with_bound(Test *t, Kernel *kernel, size_t bound, bool stores)
{
    next_part(t);
    size_t count = bound * bound * bound;
    cl_mem_flags flags = CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR | CL_MEM_ALLOC_HOST_PTR;
    Buffer *cells = buffer_with_flags(t, sentinel(TYPE_FLOAT, count), flags);
    set_buffer(t, kernel, 0, cells);
    set_buffer(t, kernel, 1, buffer_with_flags(t, fill(TYPE_UINT, 3, bound), flags));
    launch(t, kernel, (Geometry){.global = RANGE(1, 1)});
    /* The read also shows that the queue still works. */
    if (stores)
        expect_data(t, "The stored counters", cells, fill(TYPE_FLOAT, count, 1000));
    else
        expect_data(t, "The untouched buffer", cells, sentinel(TYPE_FLOAT, count));
}

static void run_loops(Test *t, const char *edit)
{
    bool stores = equal(edit, "-D STORE");
    Kernel *kernel = build(t, "nested_loops", edit);
    run_with_bound(t, kernel, 3, stores);
    /* Two million rounds in one item are enough to wake a watchdog. */
    if (!is_gentle(t)) {
        judge_by(t, RULE_KA_LOOPS, MAY_BE_ABORTED);
        run_with_bound(t, kernel, 128, stores);
    }
    summarize(t, stores ? "Every cell holds 1000."
                        : "The kernel completes, the buffer is intact and the queue still works.");
}

static void as_reported(Test *t)
{
    run_loops(t, "");
}

static void stored(Test *t)
{
    run_loops(t, "-D STORE");
}

static void all_int(Test *t)
{
    run_loops(t, "-D ALL_INT");
}

static void no_outer(Test *t)
{
    run_loops(t, "-D NO_OUTER");
}

static void no_middle(Test *t)
{
    run_loops(t, "-D NO_MIDDLE");
}

static void no_inner(Test *t)
{
    run_loops(t, "-D NO_INNER");
}

static void no_while(Test *t)
{
    run_loops(t, "-D NO_WHILE");
}

static void constant_bound(Test *t)
{
    run_loops(t, "-D CONSTANT_BOUND");
}

#define CONTROL(suffix, edit, function) \
    { \
        "compiler/nested-uint-loops-" suffix, \
            .asks = "Do the nested loops run " edit "?", \
            .story = "A control: the reported crash vanished " edit ".", .source = report, \
            .rule = RULE_KA_LOOPS, .control_of = main_case, .run = (function) \
    }

static const Case cases[] = {
    {main_case,
     .asks = "Do three nested loops with uint bounds complete and leave the queue alive?",
     .story =
         "A kernel that stores nothing ended in CL_INVALID_COMMAND_QUEUE. It is valid, and any "
         "of four small edits made the crash vanish.",
     .source = report, .rule = RULE_KA_LOOPS, .tags = MAY_STALL | HAS_A_GENTLE_FORM,
     .run = as_reported},
    {"compiler/nested-uint-loops-stored", .asks = "Do the nested loops compute the right values?",
     .story =
         "The reported kernel can be optimised to nothing. This one stores its counter, so that "
         "a miscompiled or shortened loop shows.",
     .source = report, .rule = RULE_KA_LOOPS, .tags = MAY_STALL, .run = stored},
    CONTROL("all-int", "with int in place of uint", all_int),
    CONTROL("no-outer", "without the outer loop", no_outer),
    CONTROL("no-middle", "without the middle loop", no_middle),
    CONTROL("no-inner", "without the inner loop", no_inner),
    CONTROL("no-while", "without the while loop", no_while),
    CONTROL("constant-bound", "with a constant in the comparison", constant_bound),
};
