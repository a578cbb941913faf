#include "partition.h"

static Object *context_of(Test *t, Argument devices)
{
    return call(t, OPENCL("clCreateContext", devices));
}

static Number is_among(Test *t, Answer list, const Object *wanted)
{
    return called(combined(t, answer_is(t, list, 0, wanted), "||", answer_is(t, list, 1, wanted)),
                  "%s lists each device that was given", list.query);
}

static void expect_devices(Test *t, Object *const *devices, size_t count)
{
    Object *context = context_of(t, with_objects("devices", devices, count));
    expect_equal(
        t, object_number(t, "clGetContextInfo", context, CL_CONTEXT_NUM_DEVICES, TYPE_UINT), count);
    Answer listed = object_answer(t, "clGetContextInfo", context, CL_CONTEXT_DEVICES, TYPE_SIZE, 2);
    for (size_t i = 0; i < count; i++)
        expect_that(t, is_among(t, listed, devices[i]));
}

static void context_of_one(Test *t, const void *unused)
{
    (void)unused;
    judge_by(t, RULE_OB_CONTEXT, STRICTLY);
    expect_devices(t, (Object *[]){halves(t, the_device(t)).second}, 1);
}

static void context_of_two(Test *t, const void *unused)
{
    (void)unused;
    Partition made = halves(t, the_device(t));
    judge_by(t, RULE_OB_CONTEXT, STRICTLY);
    expect_devices(t, (Object *[]){made.first, made.second}, 2);
}

static void queue_and_program_tell(Test *t, const void *unused)
{
    (void)unused;
    Partition made = halves(t, the_device(t));
    Object *context = context_of(t, with_list("devices", made.first, made.second));
    Answer of_queue =
        object_answer(t, "clGetCommandQueueInfo", use_queue_on(t, context, made.second),
                      CL_QUEUE_DEVICE, TYPE_SIZE, 1);
    expect_that(
        t, called(answer_is(t, of_queue, 0, made.second), "CL_QUEUE_DEVICE is the sub-device"));
    Answer of_program = object_answer(t, "clGetProgramInfo", adder_in(t, context),
                                      CL_PROGRAM_DEVICES, TYPE_SIZE, 2);
    expect_that(t, is_among(t, of_program, made.first));
    expect_that(t, is_among(t, of_program, made.second));
}

static void launched_on_both(Test *t, const void *unused)
{
    (void)unused;
    Partition made = halves(t, the_device(t));
    Object *context = context_of(t, with_list("devices", made.first, made.second));
    Buffer *sums = sums_in(t, context);
    Kernel *kernel = adder(t, adder_in(t, context), sums, 5);
    use_queue_on(t, context, made.first);
    Event *first = start_items(t, kernel, SUMS, NULL);
    flush_queue(t);
    use_queue_on(t, context, made.second);
    await(t, start_items(t, kernel, SUMS, first));
    expect_added(t, sums, 10);
}

static void parents_binary(Test *t, const void *unused)
{
    (void)unused;
    Object *half = halves(t, the_device(t)).second,
           *context = context_of(t, with_list("devices", half));
    Program *original = build_program(t, "object_add", "");
    Binary binary = saved(t, original);
    Program *program = call(t, OPENCL("clCreateProgramWithBinary", with_object("context", context),
                                      with_list("devices", half),
                                      with_object("lengths", HOST_LIST(t, binary.size)),
                                      with_list("binaries", binary.bytes)));
    call(t, OPENCL("clBuildProgram", with_object("program", program), with_list("devices", half),
                   with_text("options", original->options)));
    Buffer *sums = sums_in(t, context);
    use_queue_on(t, context, half);
    await(t, start_items(t, adder(t, program, sums, 5), SUMS, NULL));
    expect_added(t, sums, 5);
}

static void released_under_its_queue(Test *t, const void *unused)
{
    (void)unused;
    Object *half = halves(t, the_device(t)).first,
           *context = context_of(t, with_list("devices", half));
    judge_by(t, RULE_OB_LIFETIME, STRICTLY);
    Buffer *sums = sums_in(t, context);
    Kernel *kernel = adder(t, adder_in(t, context), sums, 5);
    call(t, OPENCL("clRetainDevice", with_object("object", half)));
    call(t, OPENCL("clReleaseDevice", with_object("object", half)));
    use_queue_on(t, context, half);
    release_now(t, half);
    await(t, start_items(t, kernel, SUMS, NULL));
    expect_added(t, sums, 5);
}

static void contexts(Test *t)
{
    run_part(t, "A context lists its one sub-device", context_of_one, NULL);
    run_part(t, "A context lists its two sub-devices", context_of_two, NULL);
    run_part(t, "A queue and a program tell their sub-devices", queue_and_program_tell, NULL);
    run_part(t, "Two sub-devices work on one buffer in turn", launched_on_both, NULL);
    run_part(t, "The parent's binary runs on a sub-device", parents_binary, NULL);
    run_part(t, "A sub-device is released while its queue lives", released_under_its_queue, NULL);
}

static void from_type(Test *t, Number type)
{
    require_version(t, 110);
    expect_of_next_call(t, (Expectation){.allowed = CODES(CL_SUCCESS, CL_DEVICE_NOT_FOUND)});
    Answer all = answer_to(
        t, OPENCL("clGetDeviceIDs", with_worked_out(t, "device_type", type), without("list")));
    require(t, t->last_code == CL_SUCCESS, "The platform has no device of that type.");
    Object *context =
        call(t, OPENCL("clCreateContextFromType", with_worked_out(t, "device_type", type)));
    Number count = object_number(t, "clGetContextInfo", context, CL_CONTEXT_NUM_DEVICES, TYPE_UINT);
    expect_number(t, count, IS_AT_LEAST, constant(1, ""));
    expect_number(t, count, IS_AT_MOST, answer_size(all));

    Answer listed =
        object_answer(t, "clGetContextInfo", context, CL_CONTEXT_DEVICES, TYPE_SIZE, 256);
    Object *first = borrow(t, listed.object, 0, OBJECT_DEVICE);
    if (type.value != CL_DEVICE_TYPE_DEFAULT)
        expect_that(t,
                    called(combined(t, number_of(t, first, CL_DEVICE_TYPE, TYPE_ULONG), "&", type),
                           "the context's first device is of that type"));
    /* It may be another device than the one under test, so it gets no work. */
    use_queue_on(t, context, first);
}

static void from_own_type(Test *t, const void *unused)
{
    (void)unused;
    Number type = device_number(t, CL_DEVICE_TYPE, TYPE_ULONG);
    from_type(t,
              with_operand(t, type, "&",
                           CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR));
}

static void from_named_type(Test *t, const void *type)
{
    from_type(t, constant(*(const cl_device_type *)type, ""));
}

static void types(Test *t)
{
    require(t, !equal(get_text(device(t)->description, "type"), "custom"),
            "A custom device is of none of these types.");
    run_part(t, "The device's own type", from_own_type, NULL);
    run_part(t, "CL_DEVICE_TYPE_DEFAULT", from_named_type,
             &(cl_device_type){CL_DEVICE_TYPE_DEFAULT});
    run_part(t, "CL_DEVICE_TYPE_ALL", from_named_type, &(cl_device_type){CL_DEVICE_TYPE_ALL});
}

static const Case cases[] = {
    {"object/context-of-sub-devices",
     .asks = "Can sub-devices be used like root devices, and does their context list them?",
     .story = "A context of two sub-devices listed their parent instead, so programs that ask it "
              "for its devices made one queue on the whole processor.",
     .source = "PoCL, 2026: https://github.com/pocl/pocl/pull/2321", .rule = RULE_OB_PARTITION,
     .run = contexts},
    {"object/context-from-type",
     .asks = "Does a context that is made from a device type hold devices of that type?",
     .story = "Most short programs get their device this way, by asking the context for it.",
     .source = "The specification", .rule = RULE_OB_CONTEXT, .run = types},
};
