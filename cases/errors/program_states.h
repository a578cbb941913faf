/* The program of error_subject.cl, in each state that a program can be in. */
#pragma once

#include "device_features.h"

#define SUBJECT_FILE "error_subject"
#define SUBJECT_KERNEL "error_subject"

#define STILL_BUILDING "An earlier build has not ended", "No program can keep a build from ending."

/* For rows that cost a build of their own, and whose kind another row tries. */
static inline void require_thorough(Test *t)
{
    require(t, is_thorough(t), "Only --thorough tries this.");
}

/* Also where the device has no compiler. */
static inline Program *source_in(Test *t, const Object *context)
{
    return call(t, OPENCL("clCreateProgramWithSource", with_object("context", context),
                          with_text("source", kernel_source(t, SUBJECT_FILE))));
}

static inline Program *unbuilt_program(Test *t)
{
    return create_program(t, kernel_source(t, SUBJECT_FILE), "");
}

static inline Program *built_program(Test *t)
{
    return build_program(t, SUBJECT_FILE, "");
}

static inline Program *program_that_failed(Test *t)
{
    Program *program = unbuilt_program(t);
    expect_of_next_call(t, (Expectation){.allowed = CODES(CL_BUILD_PROGRAM_FAILURE)});
    call(t, OPENCL("clBuildProgram", with_object("program", program),
                   with_text("options", "-D BROKEN")));
    return program;
}

static inline Program *compiled_program(Test *t)
{
    return compile_object(t, SUBJECT_FILE, "");
}

static inline Program *library(Test *t)
{
    return call(t, OPENCL("clLinkProgram", with_list("inputs", compiled_program(t)),
                          with_text("options", "-create-library")));
}

static inline Program *program_with_kernel(Test *t)
{
    Program *program = built_program(t);
    call(t, OPENCL("clCreateKernel", with_object("program", program),
                   with_text("name", SUBJECT_KERNEL)));
    return program;
}

/* A call that loads the binary of a built program. */
static inline Call loading_of(Test *t, const Program *program)
{
    Answer sizes =
        answer_to(t, OPENCL("clGetProgramInfo", with_object("object", program),
                            with_query(CL_PROGRAM_BINARY_SIZES), with_room(TYPE_SIZE, 1)));
    Number size = answer_value(sizes, 0);
    require_that(t, size, "The driver gives out no binary.");
    Buffer *binaries = HOST_LIST(t, address_of(host_room(t, TYPE_UCHAR, size)));
    call(t,
         OPENCL("clGetProgramInfo", with_object("object", program), with_query(CL_PROGRAM_BINARIES),
                with_object("room", binaries), with_number("room_bytes", sizeof(void *))));
    Buffer *lengths = HOST_LIST(t, size);
    return kept_call(t, OPENCL("clCreateProgramWithBinary", with_object("lengths", lengths),
                               with_object("binaries", binaries)));
}
