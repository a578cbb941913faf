/* What a kernel is told of the device, against what the host is told. */
#include <string.h>

#include "subjects.h"

enum { TEXT_BYTES = 8192 };
enum {
    DEVICE_VERSION,
    LANGUAGE,
    SIZE_BITS,
    POINTER_BITS,
    DIFFERENCE_BITS,
    INTEGER_BITS,
    FIRST_BYTE,
    NUMBERS
};

typedef struct {
    Answer numbers, text;
} Seen;

static void require_room_for_names(Test *t)
{
    require_version(t, 110); /* for stores of single bytes */
    require(t, device_limit(t, "max_constant_buffer_size") >= 4096,
            "The device has too little constant memory for the macros' names.");
}

static Seen run_in(Test *t, Program *program)
{
    Kernel *kernel = kernel_of(t, program, "info_macros");
    Buffer *numbers = set_output(t, kernel, 0, TYPE_UINT, NUMBERS);
    Buffer *text = buffer(t, fill(TYPE_UCHAR, TEXT_BYTES, 0));
    set_buffer(t, kernel, 1, text);
    launch(t, kernel, (Geometry){.global = RANGE(1), .local = RANGE(1)});
    Answer of_numbers = read_as_answer(t, numbers, TYPE_UINT, NUMBERS);
    return (Seen){of_numbers, read_as_answer(t, text, TYPE_CHAR, TEXT_BYTES)};
}

static Number seen_number(Seen seen, size_t index, const char *what)
{
    return called(answer_value(seen.numbers, index), "%s", what);
}

static Number stands_for(Test *t, Seen seen, const char *macro, const char *value)
{
    return text_has_word(seen.text, keep(t, format("%s=%s", macro, value)));
}

static void expect_defined_where(Test *t, Seen seen, const char *macro, Number condition)
{
    if (!strstr(kernel_source(t, "info_macros"), label("SHOW(%s)", macro).text))
        give_up(t, "The kernel does not show %s.", macro);
    Number is_defined = with_operand(t, stands_for(t, seen, macro, macro), "==", 0);
    is_defined = called(is_defined, "%s is defined", macro);
    expect_implied(t, condition, is_defined);
    expect_implied(t, is_defined, condition);
    if (starts_with(macro, "__"))
        expect_implied(t, is_defined, called(stands_for(t, seen, macro, "1"), "it is 1"));
}

static void endianness(Test *t, const void *unused)
{
    (void)unused;
    Seen seen = run_in(t, shared_program(t));
    Number is_little = called(device_number(t, CL_DEVICE_ENDIAN_LITTLE, TYPE_UINT),
                              "CL_DEVICE_ENDIAN_LITTLE is CL_TRUE");
    expect_defined_where(t, seen, "__ENDIAN_LITTLE__", is_little);
    Number first = seen_number(seen, FIRST_BYTE, "the first byte of 1u");
    expect_that(t, combined(t, with_operand(t, first, "!=", 0), "==", is_little));
}

static void image_support(Test *t, const void *unused)
{
    (void)unused;
    expect_defined_where(t, run_in(t, shared_program(t)), "__IMAGE_SUPPORT__",
                         device_has_images(t));
}

static void address_bits(Test *t, const void *unused)
{
    (void)unused;
    Seen seen = run_in(t, shared_program(t));
    Number bits = device_number(t, CL_DEVICE_ADDRESS_BITS, TYPE_UINT);
    expect_number(t, seen_number(seen, SIZE_BITS, "the bits of size_t"), IS_EQUAL_TO, bits);
    expect_number(t, seen_number(seen, POINTER_BITS, "the bits of a pointer"), IS_EQUAL_TO, bits);
    expect_number(t, seen_number(seen, DIFFERENCE_BITS, "the bits of ptrdiff_t"), IS_EQUAL_TO,
                  bits);
    expect_number(t, seen_number(seen, INTEGER_BITS, "the bits of intptr_t"), IS_EQUAL_TO, bits);
}

/* After 2.0 it may be any number above 200. */
static void device_version(Test *t, const void *unused)
{
    (void)unused;
    Number seen = seen_number(run_in(t, shared_program(t)), DEVICE_VERSION, "__OPENCL_VERSION__");
    Number stated = answer_version(text_of(t, NULL, CL_DEVICE_VERSION));
    Number are_later =
        combined(t, with_operand(t, stated, ">", 200), "&&", with_operand(t, seen, ">", 200));
    expect_that(t,
                called(combined(t, combined(t, seen, "==", stated), "||", are_later),
                       "__OPENCL_VERSION__ (%" PRIu64 ") fits the device's version", seen.value));
}

static void feature_macro(Test *t, const void *name)
{
    Number is_listed = text_has_word(listed_features(t), name);
    expect_defined_where(t, run_in(t, shared_program(t)), name, is_listed);
}

/* Those that are written for OpenCL C 2.0 and later. */
static bool needs_a_newer_language(const char *extension)
{
    return strstr(extension, "subgroup") || strstr(extension, "mipmap") ||
           strstr(extension, "work_group_uniform") || strstr(extension, "float_atomics");
}

static void extension_macro(Test *t, const void *name)
{
    Seen seen = run_in(t, shared_program(t));
    if (device(t)->c_version < 200 && needs_a_newer_language(name))
        judge_by(t, RULE_QY_MACROS, LOOSELY);
    expect_defined_where(t, seen, name, device_lists(t, name));
}

/* Runs a part for each macro that the kernel shows, and whose name starts so. */
static void for_each_shown(Test *t, const char *prefix, Part *part)
{
    Label start = label("SHOW(%s", prefix);
    for (const char *at = kernel_source(t, "info_macros"); (at = strstr(at, start.text));) {
        at += strlen("SHOW(");
        const char *name = keep(t, format("%.*s", (int)strcspn(at, ")"), at));
        run_part(t, name, part, name);
    }
}

static void macros(Test *t)
{
    require_room_for_names(t);
    const char *newest = has_feature(t, NULL) ? require_feature(t, NULL) : "";
    Program *program = t->shared_program = build_program(t, "info_macros", newest);
    program->keeps_state = false; /* its only variable is constant */
    run_part(t, "__ENDIAN_LITTLE__", endianness, NULL);
    run_part(t, "__IMAGE_SUPPORT__", image_support, NULL);
    run_part(t, "__OPENCL_VERSION__", device_version, NULL);
    run_part(t, "The size of addresses", address_bits, NULL);
    for_each_shown(t, "__opencl_c_", feature_macro);
    for_each_shown(t, "cl_", extension_macro);
}

static void require_language(Test *t, unsigned language)
{
    require_compiler(t);
    Number is_offered;
    if (device(t)->limits.version >= 300) {
        require_version(t, 300);
        Answer all =
            answer_of(t, NULL, CL_DEVICE_OPENCL_C_ALL_VERSIONS, TYPE_UINT, LONGEST_ANSWER / 4);
        const char *name = keep(t, format("OpenCL C_%u.%u ", language / 100, language / 10 % 10));
        is_offered = text_contains(names_in(t, all, true), name);
    } else {
        Number stated = answer_version(text_of(t, NULL, CL_DEVICE_OPENCL_C_VERSION));
        is_offered = with_operand(t, stated, ">=", language);
    }
    require_that(t, is_offered, "The device does not offer that language.");
}

static void chosen_language(Test *t, const void *argument)
{
    unsigned language = *(const unsigned *)argument;
    require_language(t, language);
    Label options = label("-cl-std=CL%u.%u", language / 100, language / 10 % 10);
    Seen seen = run_in(t, build_program(t, "info_macros", options.text));
    Number stated = seen_number(seen, LANGUAGE, "__OPENCL_C_VERSION__");
    if (language < 120) /* the macro is new in 1.2 */
        expect_implied(t, called(stated, "the macro is defined"),
                       with_operand(t, stated, "==", 110));
    else
        expect_number(t, stated, IS_EQUAL_TO, constant(language, "as -cl-std says"));
    expect_defined_where(t, seen, "__FAST_RELAXED_MATH__", constant(0, "its option is given"));
}

static void default_language(Test *t, const void *unused)
{
    (void)unused;
    require_language(t, 120);
    Seen seen = run_in(t, build_program(t, "info_macros", "-cl-fast-relaxed-math"));
    expect_defined_where(t, seen, "__FAST_RELAXED_MATH__", constant(1, "its option is given"));
    expect_defined_where(t, seen, "__IMAGE_SUPPORT__", device_has_images(t));
    expect_defined_where(t, seen, "cl_khr_fp64", device_lists(t, "cl_khr_fp64"));
    expect_number(t, seen_number(seen, LANGUAGE, "__OPENCL_C_VERSION__"), IS_EQUAL_TO,
                  constant(120, "the highest of 1.x"));
}

static void languages(Test *t)
{
    static const unsigned versions[] = {110, 120, 200, 300, 310};
    require_room_for_names(t);
    run_part(t, "No -cl-std, and fast math", default_language, NULL);
    for (size_t i = 0; i < COUNT_OF(versions); i++)
        run_part(t, label("-cl-std=CL%u.%u", versions[i] / 100, versions[i] / 10 % 10).text,
                 chosen_language, &versions[i]);
}

static const Case cases[] = {
    {"info/macros", .asks = "Does a kernel see the features and extensions that the host is told?",
     .story = "The host picks a path by its queries, and the kernel by #ifdef. Where they differ, "
              "the build fails or a slow fallback runs.",
     .source = "The specification's lists of macros", .rule = RULE_QY_MACROS, .run = macros},
    {"info/language-versions",
     .asks = "Does each listed OpenCL C version build, and call itself by that number?",
     .story = "Kernels choose between old and new atomics, among much else, by "
              "__OPENCL_C_VERSION__.",
     .source = "The specification's lists of macros", .rule = RULE_QY_MACROS, .run = languages},
};
