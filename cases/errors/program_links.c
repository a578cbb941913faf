#include "program_states.h"

static Call link_of(Test *t, Program *input)
{
    return kept_call(t,
                     OPENCL("clLinkProgram", with_list("inputs", input), with_text("options", "")));
}

static Call valid_link(Test *t)
{
    return link_of(t, compiled_program(t));
}

static Call link_without_linker(Test *t)
{
    require_version(t, 120);
    require_lack(t, device_number(t, CL_DEVICE_LINKER_AVAILABLE, TYPE_UINT), "a linker");
    return link_of(t, source_in(t, the_context(t)));
}

static Call thorough_link(Test *t)
{
    require_thorough(t);
    return valid_link(t);
}

static void add_input(Test *t, Call *request, Program *second)
{
    change_argument(t, request,
                    with_list("inputs", *find_argument(request, "inputs")->objects, second));
}

static void add_null(Test *t, Call *request)
{
    add_input(t, request, NULL);
}

static void add_unbuilt(Test *t, Call *request)
{
    add_input(t, request, unbuilt_program(t));
}

static void add_executable(Test *t, Call *request)
{
    require_thorough(t);
    add_input(t, request, built_program(t));
}

static void add_the_same_source(Test *t, Call *request)
{
    require_thorough(t);
    add_input(t, request, compiled_program(t));
}

static const ErrorRow link_rows[] = {
    DEVICE_LIST_ROWS,
    USER_DATA_ROW,
    {"The device is NULL", {LIST_OF_NULL("devices")}, {CL_INVALID_DEVICE}},
    {"The device is not in the context",
     {OBJECT("context", context_without_the_device)},
     {CL_INVALID_DEVICE, CL_INVALID_CONTEXT},
     .instead = thorough_link},
    {"There are no inputs", {NONE("inputs")}, {CL_INVALID_VALUE}},
    {"There are inputs, and their count is 0", {NUMBER("inputs_length", 0)}, {CL_INVALID_VALUE}},
    {"The inputs are NULL, and their count is not 0",
     {NONE("inputs"), NUMBER("inputs_length", 1)},
     {CL_INVALID_VALUE}},
    {"The only input is NULL", {LIST_OF_NULL("inputs")}, {CL_INVALID_PROGRAM}},
    {"The second input is NULL", .codes = {CL_INVALID_PROGRAM, CL_INVALID_OPERATION},
     .prepare = add_null},
    {"The input is of another context",
     {OBJECT("context", foreign_context)},
     {CL_INVALID_CONTEXT},
     .tolerated = {CL_INVALID_PROGRAM},
     .since = 310},
    {"An option is unknown",
     {STRING("options", "-no-such-option")},
     {CL_INVALID_LINKER_OPTIONS, CL_LINK_PROGRAM_FAILURE}},
    {"-enable-link-options comes without -create-library",
     {STRING("options", "-enable-link-options")},
     {CL_INVALID_LINKER_OPTIONS, CL_LINK_PROGRAM_FAILURE}},
    {"One input is compiled, and the other is not", .codes = {CL_INVALID_OPERATION},
     .tolerated = {CL_INVALID_PROGRAM, CL_LINK_PROGRAM_FAILURE}, .prepare = add_unbuilt},
    {"One input is compiled, and the other is an executable",
     .codes = {CL_INVALID_OPERATION, CL_LINK_PROGRAM_FAILURE}, .tolerated = {CL_INVALID_PROGRAM},
     .prepare = add_executable},
    /* C leaves two definitions undefined, so no link has to fail for them. */
    {"Two inputs define the same kernel", .codes = {CL_LINK_PROGRAM_FAILURE}, .is_loose = true,
     .prepare = add_the_same_source},
    {"The device has no linker", .codes = {CL_LINKER_NOT_AVAILABLE, CL_INVALID_OPERATION},
     .tolerated = {CL_INVALID_PROGRAM}, .instead = link_without_linker},
};

static const LeftOut link_left_out[] = {
    {STILL_BUILDING},
    {"A called function is defined nowhere", "Covered by build/link-failure-keeps-log."},
};

static const Case cases[] = {
    ERROR_CASE(clLinkProgram, link_rows, valid_link, LEAVING_OUT(link_left_out)),
};
