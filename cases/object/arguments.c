#include "all_arguments.h"

static void changed_after_enqueue(Test *t, const void *program)
{
    Kernel *kernel = new_kernel(t, program, "object_arguments");
    Event *gate = device(t)->limits.version >= 110 ? user_event(t) : NULL;
    Buffer *outs[3];
    for (cl_uint i = 0; i < COUNT_OF(outs); i++) {
        outs[i] = set_output(t, kernel, OUT, TYPE_UINT, SEEN);
        set_all(t, kernel, 90 - 30 * i);
        if (i + 1 < COUNT_OF(outs))
            start_items(t, kernel, 1, gate);
    }
    if (gate)
        end_user_event(t, gate, CL_COMPLETE);
    expect_data(t, "What the first launch saw", outs[0], seen_from(90));
    expect_data(t, "What the second launch saw", outs[1], seen_from(60));
    expect_data(t, "The buffer that was set last", outs[2], sentinel(TYPE_UINT, SEEN));
}

static void kept_between_launches(Test *t, const void *program)
{
    Kernel *kernel = ready_kernel(t, program, 10);
    expect_result(t, "What the first launch saw", kernel, seen_from(10));
    set_value(t, kernel, VECTOR, UINTS(0, 0, 0, 99));
    expect_result(t, "What the second launch saw", kernel, UINTS(10, 11, 12, 99, 14));
}

static void two_of_one_function(Test *t, const void *program)
{
    Kernel *first = ready_kernel(t, program, 10), *second = ready_kernel(t, program, 20);
    expect_result(t, "What the first kernel saw", first, seen_from(10));
    expect_result(t, "What the second kernel saw", second, seen_from(20));
}

static void back_to_null(Test *t, const void *program)
{
    Kernel *kernel = ready_kernel(t, program, 10);
    expect_result(t, "What the first launch saw", kernel, seen_from(10));
    set_buffer(t, kernel, PLAIN, NULL);
    set_no_value(t, kernel, FIXED);
    expect_result(t, "What the second launch saw", kernel, UINTS(0, 0, 12, 13, 14));
}

static void guarded_load(Test *t, const void *program)
{
    Kernel *kernel = new_kernel(t, program, "object_guarded_load");
    set_buffer(t, kernel, 1, NULL);
    set_value(t, kernel, 2, UINTS(41));
    expect_result(t, "What the kernel chose", kernel, UINTS(41));
}

static void arguments_of_launches(Test *t)
{
    Program *program = build_program(t, "object_arguments", "");
    run_part(t, "All change while launches wait", changed_after_enqueue, program);
    run_part(t, "One changes between launches", kept_between_launches, program);
    run_part(t, "Two kernels of one function", two_of_one_function, program);
    run_part(t, "Buffers are set back to NULL", back_to_null, program);
    run_part(t, "A kernel loads from a buffer unless it is NULL", guarded_load, program);
}

static const Case cases[] = {
    {"object/arguments-at-enqueue",
     .asks = "Does each launch keep the arguments that it was enqueued with?",
     .story =
         "Programs set one kernel's arguments anew for the next launch while the last still waits.",
     .source = "The specification", .rule = RULE_OB_ARGUMENTS, .run = arguments_of_launches},
};
