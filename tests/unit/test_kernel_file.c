#include "unit.h"

#include <math.h>
#include <string.h>

#include "base/embedded.h"
#include "kernel_file/declarations.h"
#include "kernel_file/writer.h"
#include "model/comparison.h"

static const char sound[] =
    "/*!\n#@ rule: C-SEMANTICS\n[config]\nname: n # why\nkernel_name: k\ndimensions: 2\n"
    "global_size: 4 2 0\ndevice_regex: ^a[b-d]*|e\n[test]\narg_in: 0 buffer int3[2] 1 2 3 \\ # "
    "more\n  4 5 -6\n"
    "arg_in: 1 float2 0x1p-1 -inf\narg_out: 2 buffer half[3] repeat 1 tolerance 2 ulp\n"
    "arg_in: 3 image uchar4 random image_type 2d image_width 2 image_height 1 image_channel_order "
    "RGBA image_channel_data_type UNORM_INT8\n"
    "arg_in: 4 sampler normalized_coords 0 addressing_mode NONE filter_mode NEAREST\n"
    "arg_in: pool buffer struct{char, int2[2]}[2] repeat 1 2 3 4 5\n"
    "arg_in: 5 sub_buffer pool origin 8 size 16\narg_in: 6 alias 5\narg_in: 7 buffer int[2] NULL\n"
    "arg_out: 6 buffer double[2] 0.1 0x1.8p0+0.25ulp tolerance 1.5 ulp signed_zeros\n"
    "!*/\n\n#include \"none.h\"\nkernel void k(global int *a) {}\n";

TEST(a_sound_file_is_read)
{
    KernelFile *file = parse_kernel_file("a.cl", sound, READ_ALL);
    assert_null(file->problem);
    assert_string_equal(file->about.asks, "n");
    assert_string_equal(file->source,
                        "#line 23\n#include \"none.h\"\nkernel void k(global int *a) {}\n");
    assert_string_equal(range_label(file->tests[0].global).text, "4x2");
    const FileArgument *arguments = file->tests[0].arguments;
    assert_int_equal(arguments[0].data.count, 8);
    assert_int_equal(data_element(&arguments[0].data, 6), (uint32_t)-6);
    assert_int_equal(data_element(&arguments[1].data, 0), 0x3f000000);
    assert_int_equal(data_element(&arguments[2].data, 2), 0x3c00);
    assert_int_equal(arguments[2].data.tolerance.ulps, 2);
    assert_int_equal(data_bytes(&arguments[3].data), 8);
    assert_int_equal(arguments[4].filter, CL_FILTER_NEAREST);
    const FileArgument *part = initial_argument(file->tests, 5);
    assert_int_equal(part->kind, ARGUMENT_SUB_BUFFER);
    assert_int_equal(part->origin, 8);
    assert_int_equal(part->bytes, 16);
    assert_string_equal(initial_argument(file->tests, part->parent)->name, "pool");
    assert_int_equal(initial_argument(file->tests, 6)->kind, ARGUMENT_ALIAS);
    assert_int_equal(initial_argument(file->tests, 6)->parent, 5);
    free_kernel_file(file);
}

TEST(a_mistake_is_named_with_its_line)
{
    static const char *const rows[][2] = {
        {"arg_in: 0 buffer int[3] 1 2", "a.cl:5: expected 3 values and found 2"},
        {"arg_in: 0 buffer int[1] 1.5", "a.cl:5: '1.5' is not a whole number"},
        {"arg_in: 0 buffer int5[1] 1", "a.cl:5: unknown type 'int5[1]'"},
        {"arg_in: 0 buffer int[99999999999] repeat 0",
         "a.cl:5: an argument holds from one element to 256 MiB"},
        {"arg_in: 0 int 1\n\narg_in: 0 int 2",
         "a.cl:7: argument 0 is given twice, here and on line 5"},
        {"arg_out: 0 int 1", "a.cl:5: arg_out takes a buffer or an image"},
        {"globl_size: 1",
         "a.cl:5: unknown key of [test] 'globl_size'. Did you mean 'global_size'?"},
        {"dimensions: 2\nglobal_size: 4",
         "a.cl:4: global_size needs a number for each of the 2 dimensions"},
        {"[config]", "a.cl:5: a header starts with [config], and has just one"},
        {"global_size: 2 2",
         "a.cl:4: global_size is 2x2, but only its first side would count. Add 'dimensions: 2'"},
        {"arg_in: 0 alias 1", "a.cl:5: this test gives no argument 1"},
        {"arg_in: 0 alias 0", "a.cl:5: argument 0 is no buffer, sub-buffer or image"},
        {"arg_in: 0 alias pool", "a.cl:5: no buffer 'pool' is given above this line"},
        {"arg_in: l buffer int[1] 0",
         "a.cl:5: 'l' is no index, and no alias or sub_buffer names it"},
        {"arg_in: 0 buffer int[2] 0 0\narg_in: 1 sub_buffer 0 origin 4 size 8",
         "a.cl:6: the sub-buffer ends past the 8 bytes of argument 0"},
        {"arg_in: 0 buffer int[2] 0 0\narg_in: 1 alias 0\narg_out: 1 buffer int[1] 0",
         "a.cl:7: arg_in and arg_out of argument 1 differ in kind or size"},
        {"arg_in: 0 struct{int,bool} 1 1", "a.cl:5: unknown type 'struct{int,bool}'"},
        {"arg_in: 0 struct{long[9999]} 1",
         "a.cl:5: a struct may have 64 KiB and be nested 8 deep, unlike 'struct{long[9999]}'"},
        {"arg_out: 0 buffer int[1] 1 tolerance 0.5 ulp",
         "a.cl:5: this tolerance must be a whole number, not '0.5'"},
        {"arg_out: 0 buffer float[1] 1 exact tolerance 1",
         "a.cl:5: 'exact' stands alone. With a tolerance, use 'signed_zeros'"},
        {"arg_out: 0 buffer float[1] 1+0.25ulp tolerance 1 ulp",
         "a.cl:5: '1+0.25ulp' needs a tolerance with a point, such as 2.0 ulp"},
        {"arg_in: 0 half bits:0x17c00", "a.cl:5: 'bits:0x17c00' has more bits than the type"},
        {"arg_in: 0 image ushort 1 image_type 1d image_width 1 image_channel_order R "
         "image_channel_data_type UNORM_SHORT_565",
         "a.cl:5: OpenCL has no format R UNORM_SHORT_565"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        char *text = format("/*!\n[config]\nkernel_name: k\n[test]\n%s\n!*/", rows[i][0]);
        KernelFile *file = parse_kernel_file("a.cl", text, READ_ALL);
        assert_string_equal(file->problem, rows[i][1]);
        free_kernel_file(file);
        free(text);
    }
}

static KernelFile *sound_file(const char *text)
{
    KernelFile *file = parse_kernel_file("a.cl", text, READ_ALL);
    if (file->problem)
        fail_msg("%s", file->problem);
    return file;
}

static KernelFile *file_with(const char *entries, const char *program)
{
    char *text = format("/*!\n[config]\nkernel_name: k\n[test]\n%s\n!*/\n%s", entries, program);
    KernelFile *file = sound_file(text);
    free(text);
    return file;
}

TEST(the_header_is_the_comment_that_holds_a_section)
{
    static const char *const rows[][2] = {
        {"/*! \\file */\n/*!\n[ config ]\nname: n\n!*/\ncode", "/*! \\file */\n\n#line 6\ncode"},
        {"/*! Fast!*/ /*! [config]\n# not /*! this\nname: n !*/x", "/*! Fast!*/ \n#line 3\nx"},
        {"/*! # Title */\ncode /*!< Fast!*/", "/*! # Title */\ncode /*!< Fast!*/"},
        {"code // caf\xe9\n", "code // caf\xe9\n"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        KernelFile *file = sound_file(rows[i][0]);
        assert_string_equal(file->source, rows[i][1]);
        assert_int_equal(file->has_header, i < 2);
        free_kernel_file(file);
    }
}

TEST(a_broken_header_never_passes_as_a_plain_program)
{
    static const char *const rows[][2] = {
        {"/*\n[config]\n*/", "a.cl:2: this section is outside a header, which begins with '/*!'"},
        {"/*!\n[config]\n*/", "a.cl:1: the header that begins here has no closing '!*/'"},
        {"/*!\n[confg]\n!*/", "a.cl:2: a header starts with [config], and has just one"},
        {"\n", "a.cl:1: the file is empty"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        KernelFile *file = parse_kernel_file("a.cl", rows[i][0], READ_ALL);
        assert_string_equal(file->problem, rows[i][1]);
        free_kernel_file(file);
    }
}

TEST(repeated_lists_add_up_and_other_keys_take_the_last_value)
{
    KernelFile *file = sound_file(
        "/*!\n#@ needs: subnormals, full-profile\n[config]\nbuild_options: -DA=1,2 -I /x -I y\n"
        "build_options: -I\"/a b\" -DB\nrequire_device_extensions: a,b, c\nkernel_name: k\n"
        "require_device_extensions: d\nkernel_name: last\n[test]\nglobal_size: 2\n"
        "global_size: 4 1 1\n!*/");
    assert_string_equal(file->options, "-DA=1,2 -I /x -I y -I\"/a b\" -DB");
    assert_string_equal(file->portable_options, "-DA=1,2 -I y -DB");
    assert_string_equal(file->device_extensions, "a b c d");
    assert_true(file->needs_float_subnormals && file->needs_full_profile);
    assert_false(file->needs_half_subnormals);
    assert_string_equal(file->tests[0].kernel, "last");
    assert_string_equal(range_label(file->tests[0].global).text, "4");
    assert_int_equal(file->tests[0].local.dims, 0);
    free_kernel_file(file);
}

TEST(a_struct_is_laid_out_as_in_opencl_c)
{
    /* The bytes, with a dot for each that is padding. */
    static const char *const rows[][2] = {
        {"struct { char, int, short } 1 2 3", "1...200030.."},
        {"packed_struct{char,int,short} 1 2 3", "1200030"},
        {"struct{char,short3,pad[2],char[2]} 1 2 3 4 5 6", "1.......203040....56...."},
        {"struct{char,struct{short,char}[2]} 1 2 3 4 5", "1.203.405."},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        KernelFile *file = file_with(label("arg_in: 0 %s", rows[i][0]).text, "");
        const Data *data = &file->tests[0].arguments[0].data;
        char bytes[64] = "";
        for (size_t at = 0; at < data->count; at++)
            bytes[at] = (char)(data_accepts(data, at, 9) ? '.' : '0' + data_element(data, at));
        assert_string_equal(bytes, rows[i][1]);
        free_kernel_file(file);
    }
}

TEST(an_exact_value_keeps_the_digits_that_its_type_has_no_room_for)
{
    static const struct {
        const char *type, *word;
        double rounded, residual;
    } rows[] = {
        {"float", "0.1", 0x1.99999ap-4, -0.2},
        {"half", "2049.5", 2050, -0.25},
        {"half", "65528", 65504, 0.75},
        {"double", "0.1", 0.1, -0.4},
        {"double", "-3.14159265358979323846264338327950288", -0x1.921fb54442d18p+1, -0.275765943},
        {"double", "0.99999999999999999", 1, -0.090071993},
        {"double", "1e23", 1e23, 0.5},
        {"double", "6e-324", 0x1p-1074, 0.214413520},
        {"double", "0x1.00000000000004p0", 1, 0.25},
        {"double", "-0xf.ffffffffffffep-4", -1, 0.25},
        {"double", "0x1p0-0.125ulp", 1, -0.125},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        KernelFile *file = file_with(
            label("arg_out: 0 buffer %s[1] %s tolerance 0.5 ulp", rows[i].type, rows[i].word).text,
            "");
        const Data *data = &file->tests[0].arguments[0].data;
        assert_int_equal(data_element(data, 0), bits_of_real(data->type, rows[i].rounded));
        if (!(fabs(data->residuals[0] - rows[i].residual) < 1e-6))
            fail_msg("%s leaves %.9f ulp", rows[i].word, data->residuals[0]);
        free_kernel_file(file);
    }
}

TEST(a_leading_zero_is_not_octal)
{
    KernelFile *file = file_with("arg_in: 0 int 010", "");
    assert_int_equal(data_element(&file->tests[0].arguments[0].data, 0), 10);
    free_kernel_file(file);
}

TEST(null_is_a_pointer_only_where_the_parameter_is_known_to_be_one)
{
    static const struct {
        const char *program;
        bool is_pointer;
    } rows[] = {
        {"kernel void k(int n, global int *p) {}", true},
        {"__kernel __attribute__((a(1, 1))) void k(local int *l, __constant int *p);", true},
        {"kernel void k(global int *p, /* global */ local int *l) {}", false},
        {"kernel void k(TWO_PARAMETERS, global int *p) {}", false},
        {"kernel void k(int n,\n#if A\nlocal int *l,\n#endif\nglobal int *p) {}", false},
        {"#if A\nkernel void k(int n, local int *p) {}\n#else\n"
         "kernel void k(int n, global int *p) {}\n#endif",
         false},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        KernelFile *file = file_with("arg_in: 1 buffer int[4] NULL", rows[i].program);
        assert_int_equal(file->tests[0].arguments[0].is_null_pointer, rows[i].is_pointer);
        free_kernel_file(file);
    }
}

TEST(a_kernel_is_called_absent_only_where_no_macro_can_make_it)
{
    static const struct {
        const char *program, *options;
        KernelPresence presence;
    } rows[] = {
        {"kernel void\nsum (void) {}", "", KERNEL_IS_DEFINED},
        {"kernel void sums(void) {} // kernel void sum(void) {}", "", KERNEL_IS_ABSENT},
        {"void sum(void) { printf(\"kernel void sum() {}\"); }", "", KERNEL_IS_ABSENT},
        {"#define N 4\nkernel void total(void) {}", "", KERNEL_IS_ABSENT},
        {"#if A\nkernel void sum(void) {}\n#endif", "", KERNEL_MAY_EXIST},
        {"#define K(x) kernel void s##x(void) {}\nK(um)", "", KERNEL_MAY_EXIST},
        {"kernel void NAME(void) {}", "-DNAME=sum", KERNEL_MAY_EXIST},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_int_equal(kernel_presence(rows[i].program, rows[i].options, "sum"),
                         rows[i].presence);

    char *name = format("k%0300d", 1), *program = format("kernel void %s(void) {}", name);
    assert_int_equal(kernel_presence(program, "", name), KERNEL_IS_DEFINED);
    name[300] = '2';
    assert_int_equal(kernel_presence(program, "", name), KERNEL_IS_ABSENT);
    free(name);
    free(program);
}

TEST(a_mistyped_kernel_name_gets_a_hint)
{
    const char *program = "kernel void reverse(void) {} kernel void scan(void) {}";
    char *near = suggest_kernel(program, "revrse"), *far = suggest_kernel(program, "multiply");
    assert_string_equal(near, " Did you mean 'reverse'?");
    assert_string_equal(far, " The program's kernels are: reverse, scan.");
    free(near);
    free(far);
}

TEST(the_catalogues_files_are_sound_and_described)
{
    size_t count = 0;
    for (const EmbeddedFile *entry = embedded_files; entry->path; entry++) {
        if (!ends_with(entry->path, ".cl") || starts_with(entry->path, "cases/kernels/"))
            continue;
        KernelFile *file = parse_kernel_file(entry->path, entry->text, READ_ALL);
        if (file->problem || !file->about.story || !file->about.source || !file->about.rule)
            fail_msg("%s: %s", entry->path,
                     file->problem ? file->problem : "needs a story, source and rule");
        free_kernel_file(file);
        count++;
    }
    assert_true(count > 0);
}

static char *mutate(uint64_t *seed)
{
    static const char *const splinters[] = {
        "",
        " ",
        "\n",
        "\\",
        "#",
        "#@",
        ":",
        "[",
        "]",
        "[test]\n",
        "[program source]\n",
        "!*/",
        "/*!",
        "0",
        "3",
        "-",
        "99999999999999999999",
        "4294967296",
        "repeat",
        "random",
        "NULL",
        "tolerance",
        "file",
        "\"",
        "struct{",
        "}",
        ",",
        "alias",
        "exact",
        ".",
        "e-320",
        "#include",
        "#if",
        "(",
        "/*",
        "\xff",
        "|",
        "*",
    };
    char *text = copy_text(sound);
    for (uint64_t edits = 1 + below(seed, 4); edits; edits--) {
        size_t at = below(seed, strlen(text)), cut = below(seed, 12);
        char *edited =
            format("%.*s%s%s", (int)at, text, splinters[below(seed, COUNT_OF(splinters))],
                   text + MIN_OF(at + cut, strlen(text)));
        free(text);
        text = edited;
    }
    return text;
}

/* CLCANARY_FUZZ_ROUNDS makes this a long run; it is at its best in a sanitized build. */
TEST(a_damaged_file_is_read_whole_or_refused_by_name)
{
    const char *chosen = getenv("CLCANARY_FUZZ_ROUNDS");
    uint64_t rounds = chosen ? strtoull(chosen, NULL, 10) : 20000, refused = 0;
    for (uint64_t seed = 1, round = 0; round < rounds; round++) {
        char *text = mutate(&seed);
        KernelFile *file = parse_kernel_file("a.cl", text, READ_ALL);
        refused += file->problem != NULL;
        assert_true(file->problem ? starts_with(file->problem, "a.cl:") : file->source != NULL);
        for (size_t i = 0; !file->problem && i < file->test_count; i++)
            for (size_t a = 0; a < file->tests[i].argument_count; a++) {
                const Data *data = &file->tests[i].arguments[a].data;
                assert_true(data_bytes(data) <= MOST_BYTES_IN_A_TEST);
                if (data->count)
                    data_accepts(data, data->count - 1, 0);
            }
        /* What is read can be written, unless it is text that the header has no way to say. */
        char *problem = NULL;
        free(file->problem || round % 8 ? NULL : kernel_file_text(file, &problem));
        if (problem && !starts_with(problem, "the value of"))
            fail_msg("%s:\n%s", problem, text);
        free(problem);
        free_kernel_file(parse_kernel_file("a.cl", text, READ_CONFIG));
        free_kernel_file(file);
        free(text);
    }
    assert_in_range(refused, 1, rounds - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_file_is_read),
        cmocka_unit_test(a_mistake_is_named_with_its_line),
        cmocka_unit_test(the_header_is_the_comment_that_holds_a_section),
        cmocka_unit_test(a_broken_header_never_passes_as_a_plain_program),
        cmocka_unit_test(repeated_lists_add_up_and_other_keys_take_the_last_value),
        cmocka_unit_test(a_struct_is_laid_out_as_in_opencl_c),
        cmocka_unit_test(an_exact_value_keeps_the_digits_that_its_type_has_no_room_for),
        cmocka_unit_test(a_leading_zero_is_not_octal),
        cmocka_unit_test(null_is_a_pointer_only_where_the_parameter_is_known_to_be_one),
        cmocka_unit_test(a_kernel_is_called_absent_only_where_no_macro_can_make_it),
        cmocka_unit_test(a_mistyped_kernel_name_gets_a_hint),
        cmocka_unit_test(the_catalogues_files_are_sound_and_described),
        cmocka_unit_test(a_damaged_file_is_read_whole_or_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
