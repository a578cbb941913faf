/* The copies and fills that a command buffer can hold, each within 64 bytes. */
#include "command_buffers.h"

enum { BYTES = 64, ROW = 16, BLANK = 200 };

typedef struct {
    const char *name;
    Call (*command)(Test *t, Buffer *source, Buffer *target);
    /* What is to change: `rows` runs of `length` bytes, which come from `from` or are a pattern. */
    size_t from, from_pitch, to, to_pitch, length, rows;
    bool is_from_image, is_to_image, is_fill;
} Transfer;

static Call copy(Test *t, Buffer *source, Buffer *target)
{
    return kept_call(t, OPENCL("clCommandCopyBufferKHR", with_object("object", source),
                               with_object("target", target), with_number("offset", 3),
                               with_number("target_offset", 21), with_number("size", 13)));
}

static Call copy_rectangle(Test *t, Buffer *source, Buffer *target)
{
    return kept_call(t,
                     OPENCL("clCommandCopyBufferRectKHR", with_object("object", source),
                            with_object("target", target), with_sizes("from", RANGE(1, 2, 0)),
                            with_sizes("to", RANGE(2, 1, 1)), with_sizes("region", RANGE(5, 2, 1)),
                            with_number("row_pitch", 10), with_number("target_row_pitch", 8),
                            with_number("target_slice_pitch", 32)));
}

static Call fill_bytes(Test *t, Buffer *source, Buffer *target)
{
    (void)source;
    return kept_call(t, OPENCL("clCommandFillBufferKHR", with_object("object", target),
                               with_data("pattern", sequence(TYPE_UCHAR, 4, 1, 1)),
                               with_number("offset", 12), with_number("size", 20)));
}

static Call fill_pixels(Test *t, Buffer *source, Buffer *target)
{
    (void)source;
    return kept_call(t, OPENCL("clCommandFillImageKHR", with_object("object", target),
                               with_data("colour", UINTS(1, 2, 3, 4)),
                               with_sizes("origin", RANGE(1, 2, 0)),
                               with_sizes("region", RANGE(3, 2, 1))));
}

static Call copy_pixels(Test *t, Buffer *source, Buffer *target)
{
    return kept_call(t, OPENCL("clCommandCopyImageKHR", with_object("object", source),
                               with_object("target", target), with_sizes("from", RANGE(0, 1, 0)),
                               with_sizes("to", RANGE(1, 2, 0)),
                               with_sizes("region", RANGE(3, 2, 1))));
}

static Call copy_to_image(Test *t, Buffer *source, Buffer *target)
{
    return kept_call(t, OPENCL("clCommandCopyBufferToImageKHR", with_object("object", source),
                               with_object("target", target), with_number("offset", 8),
                               with_sizes("to", RANGE(1, 2, 0)),
                               with_sizes("region", RANGE(3, 2, 1))));
}

static Call copy_from_image(Test *t, Buffer *source, Buffer *target)
{
    return kept_call(t,
                     OPENCL("clCommandCopyImageToBufferKHR", with_object("object", source),
                            with_object("target", target), with_sizes("from", RANGE(1, 2, 0)),
                            with_sizes("region", RANGE(3, 2, 1)), with_number("target_offset", 8)));
}

static const Transfer transfers[] = {
    {"A copy", copy, 3, 0, 21, 0, 13, 1},
    {"A copy of a rectangle", copy_rectangle, 21, 10, 42, 8, 5, 2},
    {"A fill", fill_bytes, 0, 0, 12, 0, 20, 1, .is_fill = true},
    {"A fill of an image", fill_pixels, 0, 0, 36, ROW, 12, 2, .is_fill = true, .is_to_image = true},
    {"A copy between images", copy_pixels, 16, ROW, 36, ROW, 12, 2, .is_from_image = true,
     .is_to_image = true},
    {"A copy into an image", copy_to_image, 8, 12, 36, ROW, 12, 2, .is_to_image = true},
    {"A copy out of an image", copy_from_image, 36, ROW, 8, 12, 12, 2, .is_from_image = true},
};

static Data bytes_after(Test *t, const Transfer *transfer)
{
    Data blank = fill(TYPE_UCHAR, BYTES, BLANK);
    uint8_t *bytes = keep(t, data_contents(&blank));
    for (size_t row = 0; row < transfer->rows; row++)
        for (size_t i = 0; i < transfer->length; i++)
            bytes[transfer->to + row * transfer->to_pitch + i] =
                (uint8_t)(transfer->is_fill ? 1 + i % 4
                                            : transfer->from + row * transfer->from_pitch + i);
    return values(TYPE_UCHAR, BYTES, bytes);
}

static void overwrite(Test *t, Buffer *target, Data contents)
{
    if (target->kind != OBJECT_IMAGE) {
        await(t, start_write(t, target, contents, NULL));
        return;
    }
    await(t, call(t, OPENCL("clEnqueueWriteImage", with_object("object", target),
                            with_sizes("origin", RANGE(0, 0, 0)),
                            with_sizes("region", target->region), with_data("data", contents))));
}

static void replay_transfer(Test *t, const void *argument)
{
    const Transfer *transfer = argument;
    Data counting = sequence(TYPE_UCHAR, BYTES, 0, 1), blank = fill(TYPE_UCHAR, BYTES, BLANK);
    Buffer *source = transfer->is_from_image ? small_image(t, counting) : buffer(t, counting);
    Buffer *target = transfer->is_to_image ? small_image(t, blank) : buffer(t, blank);
    Recorder recorder = new_recorder(t);
    record(t, recorder, transfer->command(t, source, target));
    finalize(t, recorder);
    expect_data(t, "The target before any replay", target, blank);
    replay(t, recorder);
    expect_data(t, "The target", target, bytes_after(t, transfer));
    overwrite(t, target, blank);
    replay(t, recorder);
    expect_data(t, "The target after a second replay", target, bytes_after(t, transfer));
}

static void reused_pattern(Test *t, const void *unused)
{
    (void)unused;
    Buffer *target = buffer(t, fill(TYPE_UINT, 16, 0)), *pattern = host_copy(t, UINTS(7));
    Recorder recorder = new_recorder(t);
    record(t, recorder,
           OPENCL("clCommandFillBufferKHR", with_object("object", target),
                  with_object("pattern", pattern), with_number("pattern_bytes", 4),
                  with_number("size", BYTES)));
    call(t, OPENCL("copy_rows", with_object("target", pattern), with_data("data", UINTS(9)),
                   with_number("size", 4), with_number("rows", 1)));
    finalize(t, recorder);
    replay(t, recorder);
    expect_data(t, "The target", target, fill(TYPE_UINT, 16, 7));
}

static void shared_virtual_memory(Test *t, const void *unused)
{
    (void)unused;
    require_revisions(t, command_buffer_revision(t), 4, 8);
    require_that(t, device_number(t, CL_DEVICE_SVM_CAPABILITIES, TYPE_ULONG),
                 "The device has no SVM.");
    Object *memory = call(t, OPENCL("clSVMAlloc", with_constant("flags", CL_MEM_READ_WRITE),
                                    with_number("size", 32)));
    require_that(t, address_of(memory), "The driver gave no SVM.");
    release_with(memory, "clSVMFree");
    call(t, OPENCL("clEnqueueSVMMemcpy", with_flag("blocking", true), with_object("target", memory),
                   with_data("data", sequence(TYPE_UINT, 8, 0, 1)), with_number("size", 32)));

    Recorder recorder = new_recorder(t);
    record(t, recorder,
           OPENCL("clCommandSVMMemFillKHR", with_object("pointer", memory),
                  with_number("pointer_offset", 4), with_data("pattern", UINTS(77)),
                  with_number("size", 8)));
    record(t, recorder, (Call){"clCommandBarrierWithWaitListKHR"});
    record(t, recorder,
           OPENCL("clCommandSVMMemcpyKHR", with_object("target", memory),
                  with_number("target_offset", 20), with_object("data", memory),
                  with_number("data_offset", 8), with_number("size", 8)));
    finalize(t, recorder);
    replay(t, recorder);
    Buffer *result = host_room(t, TYPE_UINT, constant(8, ""));
    call(t, OPENCL("clEnqueueSVMMemcpy", with_flag("blocking", true), with_object("target", result),
                   with_object("data", memory), with_number("size", 32)));
    expect_data(t, "The memory", result, UINTS(0, 77, 77, 3, 4, 77, 3, 7));
}

static void commands(Test *t)
{
    require_extension(t, "cl_khr_command_buffer");
    for (size_t i = 0; i < COUNT_OF(transfers); i++)
        run_part(t, transfers[i].name, replay_transfer, &transfers[i]);
    run_part(t, "A fill whose pattern is then reused", reused_pattern, NULL);
    run_part(t, "A fill and a copy of SVM", shared_virtual_memory, NULL);
}

static const Case cases[] = {
    {"extension/command-buffer-transfers",
     .asks = "Does each recorded copy and fill happen at every replay, and at no other time?",
     .story = "A driver clones a recorded command for each replay, and may leave a field behind.",
     .source = "The text of cl_khr_command_buffer", .rule = RULE_CB_REPLAY, .run = commands},
};
