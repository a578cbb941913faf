/* Extensions of the API that have a call or a few queries. */
#include "extensions.h"
#include "harness/errors.h"

static void expect_queue(Test *t, Argument properties, cl_bitfield due)
{
    Object *queue = call(t, OPENCL("clCreateCommandQueueWithPropertiesKHR", properties));
    Answer kept = answer_to(t, OPENCL("clGetCommandQueueInfo", with_object("object", queue),
                                      with_query(CL_QUEUE_PROPERTIES), with_room(TYPE_ULONG, 1)));
    expect_number(t, answer_value(kept, 0), IS_EQUAL_TO, constant(due, "as it was made"));
    Buffer *target = buffer(t, UINTS(0));
    await(t, call(t, OPENCL("clEnqueueWriteBuffer", with_object("queue", queue),
                            with_object("object", target), with_data("data", UINTS(7)))));
    expect_data(t, "The buffer", target, UINTS(7));
}

static void queues(Test *t, const void *unused)
{
    (void)unused;
    require_extension(t, "cl_khr_create_command_queue");
    expect_queue(t, without("properties"), 0);
    expect_queue(t,
                 with_properties("properties", CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0),
                 CL_QUEUE_PROFILING_ENABLE);
}

static Call suggestion_for(Test *t, Kernel *kernel, Range global, Buffer *suggestion)
{
    return kept_call(t, OPENCL("clGetKernelSuggestedLocalWorkSizeKHR",
                               with_object("kernel", kernel->object), with_sizes("global", global),
                               with_object("suggestion", suggestion)));
}

static void suggested_for(Test *t, const void *argument)
{
    const Geometry *geometry = argument;
    Kernel *kernel = kernel_of(t, shared_program(t), "note_group");
    Buffer *sides = set_output(t, kernel, 0, TYPE_UINT, MAX_DIMS);
    Buffer *suggestion = host_room(t, TYPE_SIZE, constant(MAX_DIMS, ""));
    Call request = suggestion_for(t, kernel, geometry->global, suggestion);
    change_argument(t, &request, with_sizes("offset", geometry->offset));
    call(t, request);
    launch(t, kernel, *geometry);

    Answer suggested = host_answer(suggestion, "the suggestion");
    Answer chosen =
        host_answer(read_after(t, sides, TYPE_UINT, NULL).host_memory, "the driver's own choice");
    for (unsigned d = 0; d < geometry->global.dims; d++)
        expect_number(t, answer_value(suggested, d), IS_AT_LEAST, constant(1, ""));
    judge_by(t, RULE_EXT_LISTED, LOOSELY); /* the two are only "expected to match" */
    for (unsigned d = 0; d < geometry->global.dims; d++)
        expect_number(t, answer_value(suggested, d), IS_EQUAL_TO, answer_value(chosen, d));
}

static void suggestions(Test *t)
{
    require_extension(t, "cl_khr_suggested_local_work_size");
    t->shared_program = build_program(t, "extension_steps", "");
    const Geometry geometries[] = {{RANGE(4096)},
                                   {RANGE(1009)},
                                   {RANGE(558, 328)},
                                   {RANGE(6, 10, 14), .offset = RANGE(1, 2, 3)}};
    for (size_t i = 0; i < COUNT_OF(geometries); i++)
        run_part(t, range_label(geometries[i].global).text, suggested_for, &geometries[i]);
}

static Call valid_suggestion(Test *t)
{
    require_extension(t, "cl_khr_suggested_local_work_size");
    Kernel *kernel = kernel_of(t, shared_program(t), "note_group");
    set_buffer(t, kernel, 0, small_buffer(t));
    return suggestion_for(t, kernel, RANGE(8), host_room(t, TYPE_SIZE, constant(MAX_DIMS, "")));
}

static Object *kernel_without_arguments(Test *t)
{
    return kernel_of(t, shared_program(t), "note_group")->object;
}

static const ErrorRow suggestion_rows[] = {
    {"The kernel is NULL", {NONE("kernel")}, {CL_INVALID_KERNEL}},
    {"The queue is of another context", {OBJECT("queue", foreign_queue)}, {CL_INVALID_CONTEXT}},
    {"An argument is not set",
     {OBJECT("kernel", kernel_without_arguments)},
     {CL_INVALID_KERNEL_ARGS}},
    {"There are no dimensions", {NUMBER("global_length", 0)}, {CL_INVALID_WORK_DIMENSION}},
    {"The global size is NULL",
     {NONE("global"), NUMBER("global_length", 1)},
     {CL_INVALID_GLOBAL_WORK_SIZE}},
    {"A global size is 0", {SIZES("global", 8, 0, 1)}, {CL_INVALID_GLOBAL_WORK_SIZE}},
    {"There is no room for the suggestion", {NONE("suggestion")}, {CL_INVALID_VALUE}},
};

static const LeftOut suggestion_left_out[] = {
    {"The queue is invalid", "A loader may find the driver by it"},
    {"An argument does not suit the device", "It needs a second device"},
};

static void identities(Test *t, const void *unused)
{
    (void)unused;
    require_extension(t, "cl_khr_device_uuid");
    const Answer answers[] = {ask_device(t, CL_DEVICE_UUID_KHR, TYPE_UCHAR, 64),
                              ask_device(t, CL_DRIVER_UUID_KHR, TYPE_UCHAR, 64),
                              ask_device(t, CL_DEVICE_LUID_VALID_KHR, TYPE_UINT, 16),
                              ask_device(t, CL_DEVICE_LUID_KHR, TYPE_UCHAR, 64),
                              ask_device(t, CL_DEVICE_NODE_MASK_KHR, TYPE_UINT, 16)};
    const size_t sizes[] = {CL_UUID_SIZE_KHR, CL_UUID_SIZE_KHR, sizeof(cl_bool), CL_LUID_SIZE_KHR,
                            sizeof(cl_uint)};
    for (size_t i = 0; i < COUNT_OF(answers); i++)
        expect_number(t, answer_size(answers[i]), IS_EQUAL_TO, constant(sizes[i], ""));

    Number mask = answer_value(answers[4], 0);
    Number other_bits = combined(t, mask, "&", with_operand(t, mask, "-", 1));
    Number is_one_bit = combined(t, mask, "&&", with_operand(t, other_bits, "==", 0));
    Number is_invalid = with_operand(t, answer_value(answers[2], 0), "==", CL_FALSE);
    expect_that(t, called(combined(t, is_invalid, "||", is_one_bit),
                          "a valid LUID comes with a node mask of one bit"));
}

static void queues_and_identities(Test *t)
{
    run_part(t, "cl_khr_create_command_queue", queues, NULL);
    run_part(t, "cl_khr_device_uuid", identities, NULL);
}

static const Case cases[] = {
    {"extension/queue-and-uuid",
     .asks = "Does a queue made by the extension work, and has each UUID and LUID its size?",
     .story = "On OpenCL 1.2, only the extension gives a queue a priority. Programs match a device "
              "with its Vulkan twin by its UUID.",
     .source = "The texts of cl_khr_create_command_queue and cl_khr_device_uuid",
     .rule = RULE_EXT_LISTED, .run = queues_and_identities},
    {"extension/suggested-local-size",
     .asks = "Is the suggested local size the one that the driver chooses for itself?",
     .story = "Programs size their scratch buffers by it, and then launch with no local size.",
     .source = "The text of cl_khr_suggested_local_work_size", .rule = RULE_EXT_LISTED,
     .run = suggestions},
    ERROR_CASE(clGetKernelSuggestedLocalWorkSizeKHR, suggestion_rows,
               SUBJECT(valid_suggestion, "extension_steps"), LEAVING_OUT(suggestion_left_out)),
};
