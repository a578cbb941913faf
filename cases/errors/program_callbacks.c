#include "program_states.h"

static Call release_callback(Test *t)
{
    Object *record = some_memory(t);
    return kept_call(t, OPENCL("clSetProgramReleaseCallback",
                               with_object("object", source_in(t, the_context(t))),
                               with_function("callback", "count_program_notice"),
                               with_object("user_data", record)));
}

static Call valid_release_callback(Test *t)
{
    Number version = answer_version(ask_device(t, CL_DEVICE_VERSION, TYPE_CHAR, 1024));
    require_that(t, with_operand(t, version, "==", 220), "Only OpenCL 2.2 has clean-up kernels.");
    return release_callback(t);
}

static const ErrorRow rows[] = {
    {"The callback is NULL",
     {NONE("callback"), NONE("user_data")},
     {CL_INVALID_VALUE, CL_INVALID_OPERATION},
     .since = 220,
     .instead = release_callback},
    /* The appendix on backwards compatibility says that no device of 3.0 has them. */
    {"The device has no clean-up kernels", .codes = {CL_INVALID_OPERATION}, .since = 300,
     .instead = release_callback},
};

static const Case cases[] = {
    ERROR_CASE(clSetProgramReleaseCallback, rows, valid_release_callback, NOTHING_LEFT_OUT),
};
