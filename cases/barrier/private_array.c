#include "harness/harness.h"

static void largest_group(Test *t)
{
    enum { STEP = 128, WANTED = 5 * STEP };
    judge_by(t, RULE_C_PRIVATE_SIZE, MAY_BE_REFUSED);
    Kernel *kernel = build(t, "keep_private_array", "");
    uint64_t items = fitting_side(t, kernel, kernel->limits.max_group);
    Buffer *out = set_output(t, kernel, 0, TYPE_UINT, items);
    set_value(t, kernel, 1, UINTS(STEP));
    set_value(t, kernel, 2, UINTS(WANTED));
    judge_by(t, RULE_C_PRIVATE_SIZE, LOOSELY);
    launch(t, kernel, (Geometry){.global = RANGE(items), .local = RANGE(items)});
    judge_by(t, RULE_C_BARRIER, STRICTLY); /* a launch that completes has had its memory */
    expect_data(t, "The kept values", out, sequence(TYPE_UINT, items, WANTED, 1));
    summarize(t, "Each of %s items kept 4 KB across the barrier.", count_label(items).text);
}

static const Case cases[] = {
    {"barrier/private-array-across-barrier-max-group",
     .asks = "Can every item of the largest group keep a private array across a barrier?",
     .story = "A CPU driver saves each item's state at a barrier. For a whole group that outgrew "
              "the thread's stack, though the kernel's own limit allowed the size.",
     .source = "PoCL 6.0, macOS: https://github.com/pocl/pocl/issues/1525", .rule = RULE_C_BARRIER,
     .tags = MAY_STALL, .run = largest_group},
};
