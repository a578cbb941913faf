/* An object of each kind with a valid query of it, which the tables of names and of errors share,
 * and what else several cases of queries need. */
#pragma once

#include "harness/query_tables.h"

#define SUBJECT_PROGRAM "info_subject"
#define OF_THE_PROGRAM(function) function, SUBJECT_PROGRAM
#define WITH_ARGUMENT_INFO(function) function, SUBJECT_PROGRAM, .options = "-cl-kernel-arg-info"

enum { SUBJECT_KERNELS = 3, PACKET_BYTES = 12, PACKETS = 37, DEVICE_QUEUE_BYTES = 16384 };

static inline Call about_the_platform(Test *t)
{
    return QUESTION(t, NULL, CL_PLATFORM_PROFILE, TYPE_CHAR, 64);
}

static inline Call about_the_device(Test *t)
{
    return QUESTION(t, NULL, CL_DEVICE_TYPE, TYPE_ULONG, 8);
}

static inline Call about_the_context(Test *t)
{
    return QUESTION(t, the_context(t), CL_CONTEXT_DEVICES, TYPE_SIZE, 8);
}

static inline Call about_the_queue(Test *t)
{
    return QUESTION(t, the_queue(t), CL_QUEUE_CONTEXT, TYPE_SIZE, 8);
}

/* The default one, which is the only kind that every device with such queues must have. */
static inline Object *queue_on_the_device(Test *t)
{
    require_that(t, device_has_own_queues(t), "The device has no queues of its own.");
    return call(t, OPENCL("clCreateCommandQueueWithProperties",
                          with_properties("properties", CL_QUEUE_PROPERTIES,
                                          CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE |
                                              CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT,
                                          CL_QUEUE_SIZE, DEVICE_QUEUE_BYTES, 0)));
}

static inline Call about_a_buffer(Test *t)
{
    return QUESTION(t, small_buffer(t), CL_MEM_SIZE, TYPE_SIZE, 8);
}

static inline Object *subject_image(Test *t)
{
    require_images(t);
    return image_2d(t, (cl_image_format){CL_RGBA, CL_UNSIGNED_INT8}, 5, 3, fill(TYPE_UCHAR, 60, 1));
}

static inline Call about_an_image(Test *t)
{
    return QUESTION(t, subject_image(t), CL_IMAGE_WIDTH, TYPE_SIZE, 8);
}

static inline Object *subject_pipe(Test *t)
{
    require_that(t, device_has_pipes(t), "The device has no pipes.");
    return call(
        t, OPENCL("clCreatePipe", with_constant("flags", CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS),
                  with_number("packet_size", PACKET_BYTES), with_number("packets", PACKETS)));
}

static inline Call about_a_pipe(Test *t)
{
    return QUESTION(t, subject_pipe(t), CL_PIPE_PACKET_SIZE, TYPE_UINT, 8);
}

static inline Call about_a_sampler(Test *t)
{
    require_images(t);
    return QUESTION(t, sampler(t, true, CL_ADDRESS_REPEAT, CL_FILTER_LINEAR), CL_SAMPLER_CONTEXT,
                    TYPE_SIZE, 8);
}

static inline Call about_a_program(Test *t)
{
    return QUESTION(t, shared_program(t), CL_PROGRAM_CONTEXT, TYPE_SIZE, 8);
}

static inline Program *failed_program(Test *t)
{
    Program *program = create_program(t, kernel_source(t, SUBJECT_PROGRAM), "-D IS_BROKEN");
    expect_of_next_call(t, (Expectation){.allowed = CODES(CL_BUILD_PROGRAM_FAILURE)});
    call(t, OPENCL("clBuildProgram", with_object("program", program),
                   with_text("options", program->options)));
    return program;
}

static inline Call about_a_build(Test *t)
{
    return QUESTION(t, shared_program(t), CL_PROGRAM_BUILD_STATUS, TYPE_UINT, 8);
}

static inline Object *bare_kernel(Test *t, const Program *program, const char *name)
{
    return call(t,
                OPENCL("clCreateKernel", with_object("program", program), with_text("name", name)));
}

static inline Call about_a_kernel(Test *t)
{
    return QUESTION(t, bare_kernel(t, shared_program(t), "hinted"), CL_KERNEL_CONTEXT, TYPE_SIZE,
                    8);
}

static inline Call about_a_kernel_on_the_device(Test *t)
{
    return QUESTION(t, bare_kernel(t, shared_program(t), "hinted"), CL_KERNEL_WORK_GROUP_SIZE,
                    TYPE_SIZE, 8);
}

static inline Call about_an_argument(Test *t)
{
    return QUESTION(t, bare_kernel(t, shared_program(t), "hinted"), CL_KERNEL_ARG_ADDRESS_QUALIFIER,
                    TYPE_UINT, 8);
}

static inline Call about_an_event(Test *t)
{
    return QUESTION(t, complete_event(t), CL_EVENT_COMMAND_TYPE, TYPE_UINT, 8);
}

static inline Call about_a_profiled_event(Test *t)
{
    switch_to_new_queue(t, CL_QUEUE_PROFILING_ENABLE);
    return QUESTION(t, complete_event(t), CL_PROFILING_COMMAND_END, TYPE_ULONG, 8);
}

static inline void require_compiler(Test *t)
{
    require_that(t, device_number(t, CL_DEVICE_COMPILER_AVAILABLE, TYPE_UINT),
                 "The device has no compiler.");
}

static inline Answer listed_features(Test *t)
{
    require_version(t, 300);
    require_compiler(t);
    return names_in(
        t, answer_of(t, NULL, CL_DEVICE_OPENCL_C_FEATURES, TYPE_UINT, LONGEST_ANSWER / 4), false);
}

/* The caller frees it. */
static inline Object *unowned_shared_memory(Test *t, Number bytes)
{
    require_that(t, device_has_svm(t), "The device has no SVM.");
    Object *memory = call(t, OPENCL("clSVMAlloc", with_number("flags", CL_MEM_READ_WRITE),
                                    with_worked_out(t, "size", bytes)));
    require_that(t, with_operand(t, address_of(memory), "!=", 0), "clSVMAlloc gives no memory.");
    return memory;
}

static inline Object *shared_memory(Test *t, Number bytes)
{
    Object *memory = unowned_shared_memory(t, bytes);
    release_with(memory, "clSVMFree");
    return memory;
}

/* What a kernel wrote, to take numbers from. */
static inline Answer read_as_answer(Test *t, Buffer *source, Type type, size_t count)
{
    return host_answer(call(t, OPENCL("clEnqueueReadBuffer", with_object("object", source),
                                      with_flag("blocking", true), with_room(type, count))),
                       "the kernel's output");
}
