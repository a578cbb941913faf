#include "harness/harness.h"

enum { ROW = 8, BYTES = 64 };

static void copy_apart(Test *t, const void *argument)
{
    const RectangleCopy *copy = argument;
    bool crosses_pitch = MAX_OF(copy->from[0], copy->to[0]) + copy->region[0] > ROW;
    Buffer *both = buffer(t, sequence(TYPE_UCHAR, BYTES, 0, 1));
    if (crosses_pitch && device(t)->limits.version < 200)
        judge_by(t, RULE_BUF_RECT, LOOSELY);
    expect_of_next_call(t, (Expectation){.allowed = CODES(CL_SUCCESS)});
    if (!copy_within(t, both, copy))
        return;

    uint8_t expected[BYTES];
    for (size_t i = 0; i < BYTES; i++)
        expected[i] = (uint8_t)i;
    for (size_t y = 0; y < copy->region[1]; y++)
        for (size_t x = 0; x < copy->region[0]; x++)
            expected[(copy->to[1] + y) * ROW + copy->to[0] + x] =
                (uint8_t)((copy->from[1] + y) * ROW + copy->from[0] + x);
    expect_data(t, "The buffer", both, values(TYPE_UCHAR, BYTES, expected));
}

static void copy_overlapping(Test *t, const void *copy)
{
    Buffer *both = buffer(t, sequence(TYPE_UCHAR, BYTES, 0, 1));
    expect_of_next_call(t, (Expectation){.allowed = CODES(CL_MEM_COPY_OVERLAP)});
    copy_within(t, both, copy);
}

static void same_buffer(Test *t)
{
    require(t, device(t)->limits.version >= 110, "Rectangle copies need OpenCL 1.1.");
    run_part(t, "Columns side by side", copy_apart,
             &(RectangleCopy){{0, 0}, {4, 0}, {4, 3, 1}, ROW, BYTES});
    run_part(t, "Source rows that cross the pitch", copy_apart,
             &(RectangleCopy){{6, 0}, {0, 3}, {4, 2, 1}, ROW, BYTES});
    run_part(t, "Target rows that cross the pitch", copy_apart,
             &(RectangleCopy){{0, 3}, {6, 0}, {4, 2, 1}, ROW, BYTES});
    run_part(t, "Rectangles that do overlap", copy_overlapping,
             &(RectangleCopy){{0, 0}, {2, 1}, {4, 2, 1}, ROW, BYTES});
    summarize(t, "Separate rectangles were copied, and overlapping ones refused.");
}

static const Case cases[] = {
    {"buffer/copy-rect-same-buffer-no-overlap",
     .asks = "Can a rectangle be copied within one buffer to bytes that it does not share?",
     .story = "The driver's test for overlap was too eager where a row ran past the row pitch.",
     .source = "PoCL, 2026: https://github.com/KhronosGroup/OpenCL-CTS/pull/2801",
     .rule = RULE_BUF_RECT, .run = same_buffer},
};
