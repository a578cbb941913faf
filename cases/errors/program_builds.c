#include "program_states.h"

static Call on_program(Test *t, const char *name, const Program *program)
{
    return kept_call(t, OPENCL(name, with_object("program", program), with_text("options", "")));
}

/* The harness's own build tells a broken installation from a refusal. Once is enough. */
static void build_before_first_part(Test *t)
{
    if (t->part_count == 1)
        built_program(t);
}

static Call valid_build(Test *t)
{
    build_before_first_part(t);
    return on_program(t, "clBuildProgram", unbuilt_program(t));
}

static Program *source_without_compiler(Test *t)
{
    require_lack(t, device_number(t, CL_DEVICE_COMPILER_AVAILABLE, TYPE_UINT), "a compiler");
    return source_in(t, the_context(t));
}

static Call build_without_compiler(Test *t)
{
    return on_program(t, "clBuildProgram", source_without_compiler(t));
}

static Program *program_without_the_device(Test *t)
{
    require_thorough(t);
    return source_in(t, context_without_the_device(t));
}

static Program *program_from_link(Test *t)
{
    require_thorough(t);
    return link_objects(t, compiled_program(t), NULL).program;
}

static void require_no_c_2(Test *t, Call *request)
{
    enum { MOST_VERSIONS = 8, WORDS = sizeof(cl_name_version) / sizeof(cl_uint) };
    (void)request;
    Number newest = answer_version(ask_device(t, CL_DEVICE_OPENCL_C_VERSION, TYPE_CHAR, 1024));
    require_lack(t, with_operand(t, newest, ">=", 200), "OpenCL C 2.0");
    if (device(t)->limits.version < 300)
        return;
    Answer all = ask_device(t, CL_DEVICE_OPENCL_C_ALL_VERSIONS, TYPE_UINT, 1024);
    for (size_t i = 0; i < MOST_VERSIONS; i++) {
        Number major = with_operand(t, answer_value(all, i * WORDS), ">>", 22);
        require_lack(t, with_operand(t, major, "==", 2), "OpenCL C 2.0");
    }
}

/* clang-format off */
/* What building and compiling share. A driver may leave the options to its compiler, which fails.
 * No sentence forbids a bare -D or -I, so only a crash on them is a fault. */
#define COMPILER_ROWS(BAD_OPTIONS, FAILURE) \
    DEVICE_LIST_ROWS, \
    USER_DATA_ROW, \
    {"The device is NULL", {LIST_OF_NULL("devices")}, {CL_INVALID_DEVICE}}, \
    {"The device is not the program's", {OBJECT("program", program_without_the_device)}, \
     {CL_INVALID_DEVICE}}, \
    {"An option is unknown", {STRING("options", "-no-such-option")}, {BAD_OPTIONS, FAILURE}}, \
    {"-D is last, and has no name", {STRING("options", "-D")}, {BAD_OPTIONS, FAILURE}, \
     .may_succeed = true}, \
    {"-I is last, and has no folder", {STRING("options", "-I")}, {BAD_OPTIONS, FAILURE}, \
     .may_succeed = true}, \
    {"-cl-std has no value", {STRING("options", "-cl-std=")}, {BAD_OPTIONS, FAILURE}, \
     .since = 110}, \
    {"-cl-std names no version", {STRING("options", "-cl-std=CL9.9")}, {BAD_OPTIONS, FAILURE}, \
     .since = 110}, \
    {"-cl-std names a version that the device lacks", {STRING("options", "-cl-std=CL2.0")}, \
     {BAD_OPTIONS, FAILURE}, .since = 110, .prepare = require_no_c_2}, \
    {"The source has an error", {STRING("options", "-D BROKEN")}, {FAILURE}}, \
    {"The program has a kernel object", {OBJECT("program", program_with_kernel)}, \
     {CL_INVALID_OPERATION}}, \
    {"The program came from a link", {OBJECT("program", program_from_link)}, {CL_INVALID_OPERATION}, \
     .tolerated = {FAILURE}}
/* clang-format on */

static const ErrorRow build_rows[] = {
    COMPILER_ROWS(CL_INVALID_BUILD_OPTIONS, CL_BUILD_PROGRAM_FAILURE),
    {"The device has no compiler", .codes = {CL_COMPILER_NOT_AVAILABLE},
     .instead = build_without_compiler},
};

static const LeftOut build_left_out[] = {
    {STILL_BUILDING},
    {"The program has no valid binary", "clCreateProgramWithBinary must already refuse that."},
    {"The program is of built-in kernels", "Some drivers need that build, as the text is unclear."},
};

static Call valid_compilation(Test *t)
{
    require_call(t, "clCompileProgram");
    build_before_first_part(t);
    return on_program(t, "clCompileProgram", unbuilt_program(t));
}

static Call compilation_without_compiler(Test *t)
{
    return on_program(t, "clCompileProgram", source_without_compiler(t));
}

static Object *header_names(Test *t)
{
    return HOST_LIST(t, address_of(host_copy(t, VALUES(TYPE_UCHAR, uint8_t, 'a', '.', 'h', 0))));
}

static Program *foreign_source(Test *t)
{
    return source_in(t, foreign_context(t));
}

static Program *program_from_binary(Test *t)
{
    return call(t, loading_of(t, built_program(t)));
}

static const ErrorRow compilation_rows[] = {
    COMPILER_ROWS(CL_INVALID_COMPILER_OPTIONS, CL_COMPILE_PROGRAM_FAILURE),
    {"The program came from a binary",
     {OBJECT("program", program_from_binary)},
     {CL_INVALID_OPERATION},
     .tolerated = {CL_COMPILE_PROGRAM_FAILURE}},
    {"There are headers, and their count is 0",
     {OBJECT("headers", unbuilt_program), NUMBER("headers_length", 0)},
     {CL_INVALID_VALUE}},
    {"There are names of headers, and their count is 0",
     {OBJECT("header_names", header_names)},
     {CL_INVALID_VALUE}},
    {"The headers have no names", {OBJECT("headers", unbuilt_program)}, {CL_INVALID_VALUE}},
    {"The names have no headers",
     {OBJECT("header_names", header_names), NUMBER("headers_length", 1)},
     {CL_INVALID_VALUE}},
    {"A header is of another context",
     {OBJECT("headers", foreign_source), OBJECT("header_names", header_names)},
     {CL_INVALID_CONTEXT},
     .tolerated = {CL_INVALID_PROGRAM},
     .since = 310},
    {"The device has no compiler", .codes = {CL_COMPILER_NOT_AVAILABLE},
     .instead = compilation_without_compiler},
};

static const LeftOut still_building[] = {{STILL_BUILDING}};

static const Case cases[] = {
    ERROR_CASE(clBuildProgram, build_rows, valid_build, LEAVING_OUT(build_left_out)),
    ERROR_CASE(clCompileProgram, compilation_rows, valid_compilation, LEAVING_OUT(still_building)),
};
