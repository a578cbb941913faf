#include "family.h"

static Answer create_all(Test *t, const Program *program, size_t entries)
{
    return answer_to(t, OPENCL("clCreateKernelsInProgram", with_object("program", program),
                               with_number("entries", entries), with_room(TYPE_SIZE, entries)));
}

static void only_counted(Test *t, const void *program)
{
    Answer none = answer_to(
        t, OPENCL("clCreateKernelsInProgram", with_object("program", program), without("list")));
    expect_equal(t, answer_size(none), COUNT_OF(members));
}

/* They may come in any order. */
static void each_once(Test *t, const Program *program, size_t entries)
{
    Answer list = create_all(t, program, entries);
    expect_equal(t, answer_size(list), COUNT_OF(members));
    Answer names[COUNT_OF(members)];
    Number counts[COUNT_OF(members)];
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        Kernel *kernel = as_kernel(t, adopt(t, list.object, i, OBJECT_KERNEL));
        names[i] = name_of(t, kernel);
        counts[i] = argument_count(t, kernel);
    }
    for (size_t member = 0; member < COUNT_OF(members); member++) {
        Number matches = constant(0, "");
        for (size_t i = 0; i < COUNT_OF(members); i++) {
            Number has_count = with_operand(t, counts[i], "==", members[member].arguments);
            matches =
                combined(t, matches, "+",
                         combined(t, text_is(names[i], members[member].name), "&&", has_count));
        }
        expect_equal(t,
                     called(matches, "the number of kernels with the name and the arguments of %s",
                            members[member].name),
                     1);
    }
}

static void with_exact_room(Test *t, const void *program)
{
    each_once(t, program, COUNT_OF(members));
}

static void with_more_room(Test *t, const void *program)
{
    each_once(t, program, 10);
}

static void of_a_binary(Test *t, const void *argument)
{
    const Program *program = argument;
    each_once(t, built(t, loaded(t, saved(t, program)), program->options), COUNT_OF(members));
}

static void and_launched(Test *t, const void *unused)
{
    (void)unused;
    Answer list = create_all(t, build_program(t, "object_add", ""), 1);
    expect_equal(t, answer_size(list), 1);
    Kernel *kernel = as_kernel(t, adopt(t, list.object, 0, OBJECT_KERNEL));
    Buffer *sums = sums_in(t, the_context(t));
    set_buffer(t, kernel, 0, sums);
    set_value(t, kernel, 1, UINTS(5));
    await(t, start_items(t, kernel, SUMS, NULL));
    expect_added(t, sums, 5);
}

static void all_kernels(Test *t)
{
    Program *program = build_family(t);
    run_part(t, "They are only counted", only_counted, program);
    run_part(t, "There is just room for them", with_exact_room, program);
    run_part(t, "There is room for more", with_more_room, program);
    run_part(t, "The program is from a binary", of_a_binary, program);
    run_part(t, "One is launched", and_launched, NULL);
}

static void task(Test *t, const void *unused)
{
    (void)unused;
    Buffer *sums = sums_in(t, the_context(t));
    Kernel *kernel = adder(t, build_program(t, "object_add", ""), sums, 50);
    await(t, call(t, OPENCL("clEnqueueTask", with_object("kernel", kernel->object))));
    expect_data(t, "The sums", sums, UINTS(50, 1, 2, 3, 4, 5, 6, 7));
}

static void require_native_kernels(Test *t)
{
    Number abilities = device_number(t, CL_DEVICE_EXECUTION_CAPABILITIES, TYPE_ULONG);
    require_that(t, with_operand(t, abilities, "&", CL_EXEC_NATIVE_KERNEL),
                 "The device runs no native kernels.");
}

/* Overwrites the arguments as soon as the call returns, as the specification allows. */
static Event *start_natively(Test *t, size_t count, Buffer *source, Buffer *target,
                             const Event *after)
{
    Buffer *arguments =
        HOST_LIST(t, constant(count, ""), constant(30, ""), address_of(source), address_of(target));
    Buffer *places = HOST_LIST(t, with_operand(t, address_of(arguments), "+", 2 * sizeof(size_t)),
                               with_operand(t, address_of(arguments), "+", 3 * sizeof(size_t)));
    Event *event = call(
        t, OPENCL("clEnqueueNativeKernel", with_function("function", "add_natively"),
                  with_object("data", arguments), with_number("data_bytes", 4 * sizeof(size_t)),
                  with_list("objects", source, target), with_object("places", places),
                  with_wait_for(after)));
    call(t, OPENCL("store_size", with_object("list", arguments), with_number("index", 1),
                   with_number("value", 999)));
    return event;
}

static void native_without_arguments(Test *t, const void *unused)
{
    (void)unused;
    require_native_kernels(t);
    Event *event =
        call(t, OPENCL("clEnqueueNativeKernel", with_function("function", "idle_natively")));
    await(t, event);
    expect_equal(t, status_of(t, event), CL_COMPLETE);
}

static void native_with_buffers(Test *t, const void *is_held)
{
    require_native_kernels(t);
    Buffer *source = sums_in(t, the_context(t)), *target = buffer(t, sentinel(TYPE_UINT, SUMS));
    Event *gate = *(const bool *)is_held ? user_event(t) : NULL;
    Event *event = start_natively(t, SUMS, source, target, gate);
    if (gate)
        end_user_event(t, gate, CL_COMPLETE);
    await(t, event);
    expect_added(t, target, 30);
}

static void native_with_sub_buffer(Test *t, const void *unused)
{
    (void)unused;
    require_native_kernels(t);
    enum { ORIGIN = 4096, SKIPPED = ORIGIN / sizeof(cl_uint) };
    Number alignment = device_number(t, CL_DEVICE_MEM_BASE_ADDR_ALIGN, TYPE_UINT);
    require_that(t, with_operand(t, alignment, "<=", (uint64_t)ORIGIN * 8),
                 "Sub-buffers are aligned to more than a page.");
    judge_by(t, RULE_OB_TASK, LOOSELY); /* the text names only what clCreateBuffer makes */
    Buffer *parent = buffer(t, sequence(TYPE_UINT, SKIPPED + SUMS, 0, 1));
    Buffer *target = buffer(t, sentinel(TYPE_UINT, SUMS));
    await(t, start_natively(t, SUMS, sub_buffer(t, parent, ORIGIN, SUMS * sizeof(cl_uint)), target,
                            NULL));
    expect_added(t, target, SKIPPED + 30);
}

/* The text allows NULL in the list, but also refuses a buffer that is not valid. */
static void native_with_null(Test *t, const void *unused)
{
    (void)unused;
    require_native_kernels(t);
    Buffer *source = sums_in(t, the_context(t));
    expect_of_next_call(
        t, (Expectation){.allowed = CODES(CL_SUCCESS), .tolerated = CODES(CL_INVALID_MEM_OBJECT)});
    Event *event = start_natively(t, 0, source, NULL, NULL);
    if (event)
        await(t, event);
}

static void tasks(Test *t)
{
    run_part(t, "A task", task, NULL);
    run_part(t, "A native kernel without arguments", native_without_arguments, NULL);
    run_part(t, "A native kernel with two buffers", native_with_buffers, &(bool){false});
    run_part(t, "A native kernel that waits while its arguments change", native_with_buffers,
             &(bool){true});
    run_part(t, "A native kernel with a sub-buffer", native_with_sub_buffer, NULL);
    run_part(t, "A native kernel with a NULL buffer", native_with_null, NULL);
}

static const Case cases[] = {
    {"object/kernels-in-program",
     .asks = "Does clCreateKernelsInProgram make each kernel of a program once?",
     .story = "Bindings find a program's kernels this way, and then go by their names.",
     .source = "The specification", .rule = RULE_OB_KERNELS, .run = all_kernels},
    {"object/tasks-and-native-kernels",
     .asks = "Do tasks run one item, and do native kernels get their buffers?",
     .story = "Few programs use these calls, so nobody notices when a driver breaks them.",
     .source = "The specification", .rule = RULE_OB_TASK, .run = tasks},
};
