#include <string.h>

#include "harness/spirv.h"
#include "program_states.h"

enum { JUNK_BYTES = 256, LONGEST_LIST = 32768 };

static Call valid_source(Test *t)
{
    return kept_call(t, OPENCL("clCreateProgramWithSource",
                               with_text("source", kernel_source(t, SUBJECT_FILE))));
}

static void give_two_strings(Test *t, Call *request)
{
    Buffer *first = host_copy(t, VALUES(TYPE_UCHAR, uint8_t, ' ', 0));
    change_argument(t, request, with_list("source", first, NULL));
}

static Object *length_of_one(Test *t)
{
    return HOST_LIST(t, constant(1, ""));
}

static const ErrorRow source_rows[] = {
    {"The count is 0", {NUMBER("source_length", 0)}, {CL_INVALID_VALUE}},
    {"The list of strings is NULL",
     {NONE("source"), NUMBER("source_length", 1)},
     {CL_INVALID_VALUE}},
    {"The only string is NULL", {LIST_OF_NULL("source")}, {CL_INVALID_VALUE}},
    {"A string is NULL, and has a length",
     {LIST_OF_NULL("source"), OBJECT("lengths", length_of_one)},
     {CL_INVALID_VALUE}},
    {"The second string is NULL", .codes = {CL_INVALID_VALUE}, .prepare = give_two_strings},
};

static Call valid_binary(Test *t)
{
    return loading_of(t, shared_program(t));
}

static Object *length_of_zero(Test *t)
{
    return HOST_LIST(t, constant(0, ""));
}

static void load_junk(Test *t, Call *request)
{
    Buffer *junk = host_copy(t, sequence(TYPE_UCHAR, JUNK_BYTES, 201, 37));
    change_argument(t, request, with_list("binaries", junk));
    change_argument(t, request, with_object("lengths", HOST_LIST(t, constant(JUNK_BYTES, ""))));
}

static const ErrorRow binary_rows[] = {
    DEVICE_LIST_ROWS,
    {"There is no list of devices",
     {NONE("devices"), NUMBER("devices_length", 0)},
     {CL_INVALID_VALUE}},
    {"The device is NULL", {LIST_OF_NULL("devices")}, {CL_INVALID_DEVICE}},
    {"The device is not in the context",
     {OBJECT("context", context_without_the_device)},
     {CL_INVALID_DEVICE}},
    {"The list of lengths is NULL", {NONE("lengths")}, {CL_INVALID_VALUE}},
    {"The list of binaries is NULL", {NONE("binaries")}, {CL_INVALID_VALUE}},
    /* No bytes are no valid binary either. */
    {"A length is 0", {OBJECT("lengths", length_of_zero)}, {CL_INVALID_VALUE, CL_INVALID_BINARY}},
    {"A binary is NULL", {LIST_OF_NULL("binaries")}, {CL_INVALID_VALUE, CL_INVALID_BINARY}},
    {"The bytes are no binary", .codes = {CL_INVALID_BINARY}, .prepare = load_junk},
};

static Call loading_of_module(Test *t, Data module)
{
    return kept_call(t, OPENCL("clCreateProgramWithIL", with_data("module", module)));
}

static Call valid_module(Test *t)
{
    require_spirv(t);
    return loading_of_module(t, spirv_module(t, (SpirvOptions){0}));
}

static Call junk_for_module(Test *t)
{
    require_spirv(t);
    return loading_of_module(t, sequence(TYPE_UCHAR, JUNK_BYTES, 201, 37));
}

static void require_no_modules(Test *t)
{
    require_lack(t, text_length(ask_device(t, CL_DEVICE_IL_VERSION, TYPE_CHAR, LONGEST_LIST)),
                 "an intermediate language");
}

static Call module_without_support(Test *t)
{
    require_no_modules(t);
    return loading_of_module(t, sequence(TYPE_UCHAR, JUNK_BYTES, 201, 37));
}

/* SPIR-V starts with five words, and then an instruction of two. */
static const ErrorRow module_rows[] = {
    {"The module is NULL", {NONE("module"), NUMBER("module_bytes", 64)}, {CL_INVALID_VALUE}},
    {"The length is 0", {NUMBER("module_bytes", 0)}, {CL_INVALID_VALUE}},
    {"The bytes are no module", .codes = {CL_INVALID_VALUE}, .instead = junk_for_module},
    {"The module ends within its first word", {NUMBER("module_bytes", 3)}, {CL_INVALID_VALUE}},
    {"The module ends within its header", {NUMBER("module_bytes", 8)}, {CL_INVALID_VALUE}},
    {"The module ends within an instruction", {NUMBER("module_bytes", 24)}, {CL_INVALID_VALUE}},
    /* Such a runtime can consume no module, which is the other condition. */
    {"The device has no intermediate language", .codes = {CL_INVALID_OPERATION, CL_INVALID_VALUE},
     .since = 300, .instead = module_without_support},
};

static Call specialization_of(Test *t, const Program *program)
{
    return kept_call(t, OPENCL("clSetProgramSpecializationConstant",
                               with_object("program", program), with_number("index", SPIRV_UINT_ID),
                               with_data("value", UINTS(1, 0)), with_number("value_bytes", 4)));
}

static Call valid_specialization(Test *t)
{
    require_version(t, 220);
    require_spirv(t);
    require(t, device_limit(t, "compiler_available"), "The device has no compiler.");
    Data module = spirv_module(t, (SpirvOptions){.has_specialization = true});
    return specialization_of(t, call(t, loading_of_module(t, module)));
}

static Call specialization_without_support(Test *t)
{
    require_no_modules(t);
    return specialization_of(t, source_in(t, the_context(t)));
}

static const ErrorRow specialization_rows[] = {
    {"The program is from source",
     {OBJECT("program", unbuilt_program)},
     {CL_INVALID_PROGRAM, CL_INVALID_SPEC_ID}},
    {"The module has no such constant", {NUMBER("index", 9999)}, {CL_INVALID_SPEC_ID}},
    {"The value is NULL", {NONE("value")}, {CL_INVALID_VALUE}},
    {"The size is 0", {NUMBER("value_bytes", 0)}, {CL_INVALID_VALUE}},
    {"A uint gets 2 bytes", {NUMBER("value_bytes", 2)}, {CL_INVALID_VALUE}},
    {"A uint gets 8 bytes", {NUMBER("value_bytes", 8)}, {CL_INVALID_VALUE}},
    {"A uchar gets 4 bytes", {NUMBER("index", SPIRV_UCHAR_ID)}, {CL_INVALID_VALUE}},
    {"The device has no intermediate language",
     .codes = {CL_INVALID_OPERATION, CL_INVALID_PROGRAM, CL_INVALID_SPEC_ID}, .since = 300,
     .instead = specialization_without_support},
};

static const LeftOut specialization_left_out[] = {
    {"The language has no specialization constants", "SPIR-V is the only one, and has them."},
    {"There is no compiler", "Such a device lists no intermediate language to begin with."},
};

static Call unknown_built_in(Test *t)
{
    return kept_call(
        t, OPENCL("clCreateProgramWithBuiltInKernels", with_text("names", "no_such_kernel")));
}

static Call valid_built_in(Test *t)
{
    require_version(t, 120);
    Answer listed = ask_device(t, CL_DEVICE_BUILT_IN_KERNELS, TYPE_CHAR, LONGEST_LIST);
    const char *names = listed.contents;
    const char *first = keep(t, format("%.*s", (int)strcspn(names, "; "), names));
    require(t, *first, "The device has no built-in kernels.");
    require_that(t, text_has_word(listed, first), "The device lacks that built-in kernel.");
    return kept_call(t, OPENCL("clCreateProgramWithBuiltInKernels", with_text("names", first)));
}

static void add_unknown_name(Test *t, Call *request)
{
    char *names = format("%s;no_such_kernel", find_argument(request, "names")->value.text);
    change_argument(t, request, with_text("names", keep(t, names)));
}

static const ErrorRow built_in_rows[] = {
    DEVICE_LIST_ROWS,
    {"The device is NULL", {LIST_OF_NULL("devices")}, {CL_INVALID_DEVICE, CL_INVALID_VALUE}},
    {"The device is not in the context",
     {OBJECT("context", context_without_the_device)},
     {CL_INVALID_DEVICE}},
    {"The names are NULL", {NONE("names")}, {CL_INVALID_VALUE}, .instead = unknown_built_in},
    {"The only name is unknown", .codes = {CL_INVALID_VALUE}, .instead = unknown_built_in},
    {"The second name is unknown", .codes = {CL_INVALID_VALUE}, .prepare = add_unknown_name},
};

static const Case cases[] = {
    ERROR_CASE(clCreateProgramWithSource, source_rows, valid_source, NOTHING_LEFT_OUT),
    ERROR_CASE(clCreateProgramWithBinary, binary_rows, SUBJECT(valid_binary, SUBJECT_FILE),
               NOTHING_LEFT_OUT),
    ERROR_CASE(clCreateProgramWithIL, module_rows, valid_module, NOTHING_LEFT_OUT),
    ERROR_CASE(clSetProgramSpecializationConstant, specialization_rows, valid_specialization,
               LEAVING_OUT(specialization_left_out)),
    ERROR_CASE(clCreateProgramWithBuiltInKernels, built_in_rows, valid_built_in, NOTHING_LEFT_OUT),
};
