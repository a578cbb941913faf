/* The errors of recording. No command here is ever replayed. */
#include "command_buffers.h"
#include "harness/errors.h"

static void finalize_first(Test *t, Call *request)
{
    finalize(t, (Recorder){.commands = *find_argument(request, "commands")->objects});
}

static Object *unknown_sync_point(Test *t)
{
    return host_copy(t, UINTS(1000));
}

static Object *room_for_handle(Test *t)
{
    return host_room(t, TYPE_SIZE, constant(1, ""));
}

static void list_real_sync_point(Test *t, Call *request)
{
    Recorder recorder = {command_buffer_revision(t), NULL,
                         *find_argument(request, "commands")->objects};
    Buffer *point = host_room(t, TYPE_UINT, constant(1, ""));
    record(t, recorder,
           OPENCL("clCommandBarrierWithWaitListKHR", with_object("sync_point", point)));
    change_argument(t, request, with_object("sync_after", point));
}

static Object *any_image(Test *t)
{
    return small_image(t, fill(TYPE_UCHAR, SMALL_BUFFER_BYTES, 0));
}

/* clang-format off */
#define RECORDING_ROWS \
    {"The command buffer is finalized", .codes = {CL_INVALID_OPERATION}, .prepare = finalize_first}, \
    {"The queue is not the command buffer's", {OBJECT("command_queue", the_queue)}, \
     {CL_INVALID_COMMAND_QUEUE}}, \
    {"The list of sync points is NULL, and its length is not 0", {NUMBER("sync_after_length", 1)}, \
     {CL_INVALID_SYNC_POINT_WAIT_LIST_KHR}}, \
    {"There is a list of sync points, and its length is 0", {NUMBER("sync_after_length", 0)}, \
     {CL_INVALID_SYNC_POINT_WAIT_LIST_KHR}, .prepare = list_real_sync_point}, \
    {"A sync point was never given out", {OBJECT("sync_after", unknown_sync_point)}, \
     {CL_INVALID_SYNC_POINT_WAIT_LIST_KHR}}
#define HANDLE_ROW {"A handle is asked for", {OBJECT("handle", room_for_handle)}, {CL_INVALID_VALUE}}
#define SOURCE_ROWS \
    {"The source is NULL", {NONE("object")}, {CL_INVALID_MEM_OBJECT}}, \
    {"The target is NULL", {NONE("target")}, {CL_INVALID_MEM_OBJECT}}
/* clang-format on */

static Call valid_barrier(Test *t)
{
    return recording(t, new_recorder(t), (Call){"clCommandBarrierWithWaitListKHR"});
}

static const ErrorRow barrier_rows[] = {RECORDING_ROWS, HANDLE_ROW};

static Call valid_copy(Test *t)
{
    Object *source = small_buffer(t), *target = small_buffer(t);
    return recording(t, new_recorder(t),
                     OPENCL("clCommandCopyBufferKHR", with_object("object", source),
                            with_object("target", target), with_number("size", 16)));
}

static const ErrorRow copy_rows[] = {
    SOURCE_ROWS,
    {"The source is of another context", {OBJECT("object", foreign_buffer)}, {CL_INVALID_CONTEXT}},
    {"The range ends past the source", {NUMBER("offset", 56)}, {CL_INVALID_VALUE}},
    {"The range ends past the target", {NUMBER("target_offset", 56)}, {CL_INVALID_VALUE}},
    {"The ranges overlap",
     {SAME_AS("target", "object"), NUMBER("target_offset", 8)},
     {CL_MEM_COPY_OVERLAP}},
    RECORDING_ROWS,
    HANDLE_ROW,
};

static Call valid_rectangle(Test *t)
{
    Object *source = small_buffer(t), *target = small_buffer(t);
    return recording(t, new_recorder(t),
                     OPENCL("clCommandCopyBufferRectKHR", with_object("object", source),
                            with_object("target", target), with_sizes("from", RANGE(0, 0, 0)),
                            with_sizes("to", RANGE(0, 0, 0)),
                            with_sizes("region", RANGE(4, 2, 1))));
}

static const ErrorRow rectangle_rows[] = {
    SOURCE_ROWS,
    {"The region ends past the source", {SIZES("from", 60, 0, 0)}, {CL_INVALID_VALUE}},
    {"A side of the region is 0", {SIZES("region", 4, 0, 1)}, {CL_INVALID_VALUE}},
    {"The row pitch is below the width", {NUMBER("row_pitch", 2)}, {CL_INVALID_VALUE}},
    RECORDING_ROWS,
    HANDLE_ROW,
};

static Call valid_fill(Test *t)
{
    Object *target = small_buffer(t);
    return recording(t, new_recorder(t),
                     OPENCL("clCommandFillBufferKHR", with_object("object", target),
                            with_data("pattern", UINTS(7)), with_number("size", 12)));
}

static const ErrorRow fill_rows[] = {
    {"The buffer is NULL", {NONE("object")}, {CL_INVALID_MEM_OBJECT}},
    {"The buffer is of another context", {OBJECT("object", foreign_buffer)}, {CL_INVALID_CONTEXT}},
    {"The range ends past the buffer", {NUMBER("offset", 56)}, {CL_INVALID_VALUE}},
    {"The pattern is NULL", {NONE("pattern"), NUMBER("pattern_bytes", 4)}, {CL_INVALID_VALUE}},
    {"The pattern's size is 3", {NUMBER("pattern_bytes", 3)}, {CL_INVALID_VALUE}},
    {"The offset is no multiple of the pattern's size", {NUMBER("offset", 2)}, {CL_INVALID_VALUE}},
    RECORDING_ROWS,
    HANDLE_ROW,
};

static Call valid_image_copy(Test *t)
{
    Object *source = any_image(t), *target = any_image(t);
    return recording(t, new_recorder(t),
                     OPENCL("clCommandCopyImageKHR", with_object("object", source),
                            with_object("target", target), with_sizes("from", RANGE(0, 0, 0)),
                            with_sizes("to", RANGE(0, 0, 0)),
                            with_sizes("region", RANGE(2, 2, 1))));
}

static const ErrorRow image_copy_rows[] = {
    SOURCE_ROWS,
    {"The region ends past the source", {SIZES("from", 3, 0, 0)}, {CL_INVALID_VALUE}},
    {"The region ends past the target", {SIZES("to", 0, 3, 0)}, {CL_INVALID_VALUE}},
    RECORDING_ROWS,
    HANDLE_ROW,
};

static Call valid_image_fill(Test *t)
{
    Object *target = any_image(t);
    return recording(t, new_recorder(t),
                     OPENCL("clCommandFillImageKHR", with_object("object", target),
                            with_data("colour", UINTS(1, 2, 3, 4)),
                            with_sizes("origin", RANGE(0, 0, 0)),
                            with_sizes("region", RANGE(2, 2, 1))));
}

static const ErrorRow image_fill_rows[] = {
    {"The image is NULL", {NONE("object")}, {CL_INVALID_MEM_OBJECT}},
    {"The colour is NULL", {NONE("colour")}, {CL_INVALID_VALUE}},
    {"The region ends past the image", {SIZES("origin", 3, 0, 0)}, {CL_INVALID_VALUE}},
    RECORDING_ROWS,
    HANDLE_ROW,
};

static Object *kernel_without_arguments(Test *t)
{
    return kernel_of(t, shared_program(t), "add_step")->object;
}

static Call valid_launch(Test *t)
{
    Kernel *kernel = kernel_of(t, shared_program(t), "add_step");
    set_buffer(t, kernel, 0, small_buffer(t));
    set_value(t, kernel, 1, UINTS(1));
    return recording(t, new_recorder(t),
                     OPENCL("clCommandNDRangeKernelKHR", with_object("kernel", kernel->object),
                            with_sizes("global", RANGE(8)), with_sizes("local", RANGE(1))));
}

static void leave_group_partial(Test *t, Call *request)
{
    change_argument(t, request, with_sizes("local", RANGE(3)));
}

static void unless_commands_are_mutable(Test *t, Call *request)
{
    (void)request;
    Answer listed = ask_device(t, CL_DEVICE_EXTENSIONS, TYPE_CHAR, 32768);
    Number is_mutable = text_has_word(listed, "cl_khr_command_buffer_mutable_dispatch");
    require_that(t, with_operand(t, is_mutable, "==", 0),
                 "That is no error with mutable dispatch.");
}

static const ErrorRow launch_rows[] = {
    {"The kernel is NULL", {NONE("kernel")}, {CL_INVALID_KERNEL}},
    {"An argument is not set",
     {OBJECT("kernel", kernel_without_arguments)},
     {CL_INVALID_KERNEL_ARGS},
     .prepare = unless_commands_are_mutable},
    {"There are no dimensions", {NUMBER("global_length", 0)}, {CL_INVALID_WORK_DIMENSION}},
    {"The local size does not divide the global size",
     .codes = {CL_INVALID_WORK_GROUP_SIZE, CL_INVALID_WORK_ITEM_SIZE},
     .prepare = leave_group_partial},
    {"A property has an unknown name", {PROPERTIES("properties", 0x7FFF, 1)}, {CL_INVALID_VALUE}},
    {"A handle is asked for",
     {OBJECT("handle", room_for_handle)},
     {CL_INVALID_VALUE},
     .prepare = unless_commands_are_mutable},
    RECORDING_ROWS,
};

static const LeftOut left_out[] = {
    {"The command buffer is invalid", "A loader may find the driver by it"},
    {"Most conditions that it takes over from the call that enqueues",
     "They are tried on that call"},
};

static const Case cases[] = {
    ERROR_CASE(clCommandBarrierWithWaitListKHR, barrier_rows, valid_barrier, LEAVING_OUT(left_out)),
    ERROR_CASE(clCommandCopyBufferKHR, copy_rows, valid_copy, LEAVING_OUT(left_out)),
    ERROR_CASE(clCommandCopyBufferRectKHR, rectangle_rows, valid_rectangle, LEAVING_OUT(left_out)),
    ERROR_CASE(clCommandFillBufferKHR, fill_rows, valid_fill, LEAVING_OUT(left_out)),
    ERROR_CASE(clCommandCopyImageKHR, image_copy_rows, valid_image_copy, LEAVING_OUT(left_out)),
    ERROR_CASE(clCommandFillImageKHR, image_fill_rows, valid_image_fill, LEAVING_OUT(left_out)),
    ERROR_CASE(clCommandNDRangeKernelKHR, launch_rows, SUBJECT(valid_launch, "extension_steps"),
               LEAVING_OUT(left_out)),
};
