/* cl_khr_command_buffer is provisional, so a part first finds the revision that it goes by. */
#pragma once

#include "extensions.h"

/* Revision 0.9.`patch`, as a cl_version. */
#define REVISION(patch) (9 << 12 | (patch))

typedef struct {
    Number revision;
    Object *queue, *commands;
} Recorder;

static inline void require_revisions(Test *t, Number revision, unsigned first, unsigned last)
{
    require_that(t,
                 combined(t, with_operand(t, revision, ">=", REVISION(first)), "&&",
                          with_operand(t, revision, "<=", REVISION(last))),
                 "It needs a revision of cl_khr_command_buffer from 0.9.%u to 0.9.%u.", first,
                 last);
}

/* Skips for a revision whose text is not published, as even its prototypes are unknown. */
static inline Number command_buffer_revision(Test *t)
{
    Number revision = revision_of(t, "cl_khr_command_buffer");
    require_revisions(t, revision, 0, 8);
    return revision;
}

static inline Object *fitting_queue(Test *t, const Object *context, cl_bitfield properties)
{
    Number required =
        device_number(t, CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR, TYPE_ULONG);
    return call(
        t, OPENCL("clCreateCommandQueue", with_object("context", context),
                  with_worked_out(t, "properties", with_operand(t, required, "|", properties))));
}

static inline void require_capability(Test *t, cl_bitfield capability, const char *what)
{
    Number all = device_number(t, CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR, TYPE_ULONG);
    require_that(t, with_operand(t, all, "&", capability), "The device lacks %s.", what);
}

static inline Recorder recorder_on(Test *t, Number revision, Object *queue, Argument properties)
{
    Object *commands =
        call(t, OPENCL("clCreateCommandBufferKHR", with_list("queues", queue), properties));
    release_with(commands, "clReleaseCommandBufferKHR");
    return (Recorder){revision, queue, commands};
}

static inline Recorder new_recorder(Test *t)
{
    Number revision = command_buffer_revision(t);
    return recorder_on(t, revision, fitting_queue(t, the_context(t), 0), without("properties"));
}

/* Completes a request to record a command, and picks the row for the device's revision. */
static inline Call recording(Test *t, Recorder recorder, Call request)
{
    bool is_early = recorder.revision.value < REVISION(5);
    if (!equal(request.name, "clCommandNDRangeKernelKHR")) {
        require_revisions(t, recorder.revision, is_early ? 0 : 5, is_early ? 4 : 8);
        request.name = keep(t, format("%s%s", request.name, is_early ? "__0_9_0" : ""));
    }
    request = kept_call(t, request);
    change_argument(t, &request, with_object("commands", recorder.commands));
    return request;
}

static inline void record(Test *t, Recorder recorder, Call request)
{
    call(t, recording(t, recorder, request));
}

static inline void finalize(Test *t, Recorder recorder)
{
    call(t, OPENCL("clFinalizeCommandBufferKHR", with_object("commands", recorder.commands)));
}

static inline Event *start_replay(Test *t, Recorder recorder, const Event *after)
{
    return call(t, OPENCL("clEnqueueCommandBufferKHR", with_object("commands", recorder.commands),
                          with_wait_for(after)));
}

static inline void replay(Test *t, Recorder recorder)
{
    await(t, start_replay(t, recorder, NULL));
}

enum { IMAGE_SIDE = 4 };

/* Every device with images has this format. */
static inline Buffer *small_image(Test *t, Data channels)
{
    require_images(t);
    return image_with_flags(t, (cl_image_format){CL_RGBA, CL_UNSIGNED_INT8}, IMAGE_SIDE, IMAGE_SIDE,
                            channels, CL_MEM_READ_WRITE);
}
