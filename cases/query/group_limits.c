#include "harness/harness.h"

enum { ROOM_FOR_DIMENSIONS = 64 };

static void group_limits(Test *t)
{
    Answer limit = ask_device(t, CL_DEVICE_MAX_WORK_GROUP_SIZE, TYPE_SIZE, ROOM_FOR_DIMENSIONS);
    expect_number(t, answer_size(limit), IS_EQUAL_TO, constant(sizeof(size_t), "one size_t"));
    Number of_device = answer_value(limit, 0);
    observe(t, "device_group_limit", of_device.value);
    expect_number(t, of_device, IS_AT_LEAST, constant(1, ""));

    uint64_t dims =
        answer_value(ask_device(t, CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, TYPE_UINT, 1), 0).value;
    Answer sides = ask_device(t, CL_DEVICE_MAX_WORK_ITEM_SIZES, TYPE_SIZE, ROOM_FOR_DIMENSIONS);
    expect_number(t, answer_size(sides), IS_EQUAL_TO,
                  constant(dims * sizeof(size_t), "one size_t for each dimension"));
    for (size_t d = 0; d < MIN_OF(dims, ROOM_FOR_DIMENSIONS); d++)
        expect_number(t, answer_value(sides, d), IS_AT_LEAST, constant(1, ""));

    Kernel *kernel = build(t, "guarded_fill", "");
    if (device(t)->limits.version >= 110) {
        Answer multiple =
            ask_kernel(t, kernel, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, TYPE_SIZE, 1);
        observe(t, "preferred_multiple", answer_value(multiple, 0).value);
    }
    Answer of_kernel = ask_kernel(t, kernel, CL_KERNEL_WORK_GROUP_SIZE, TYPE_SIZE, 1);
    if (device(t)->limits.version < 200)
        judge_by(t, RULE_KQ_WG_SIZE, LOOSELY);
    expect_number(t, answer_value(of_kernel, 0), IS_AT_MOST, of_device);
    summarize(t, "The device's limit is %" PRIu64 " and a simple kernel's is %" PRIu64 ".",
              of_device.value, kernel->limits.max_group);
}

static const Case cases[] = {
    {"query/group-limits", .asks = "Do the three group limits have the right form, and agree?",
     .story = "People mix up the device's limit, which is one number, the limits of the sides, "
              "which are an array, and the kernel's own limit.",
     .source = "Stack Overflow, on the maximum global work size", .rule = RULE_KQ_WG_SIZE,
     .run = group_limits},
};
