/* The files that a kernel file names: its program, its includes and its data. */
#include "scratch_folder.h"

#include <string.h>

#include "base/digest.h"
#include "kernel_file/writer.h"

static void save_bytes(const char *path, const void *bytes, size_t length)
{
    char *folder = parent_folder(path);
    assert_int_equal(make_folders(folder), 0);
    assert_int_equal(replace_file(path, bytes, length), 0);
    free(folder);
}

static void save(const char *path, const char *text)
{
    save_bytes(path, text, strlen(text));
}

static void assert_source(const char *path, const char *source)
{
    KernelFile *file = read_kernel_file(path, READ_ALL);
    assert_string_equal(file->problem ? file->problem : file->source, source);
    free_kernel_file(file);
}

static Label revision_of(const char *path)
{
    KernelFile *file = read_kernel_file(path, READ_CONFIG);
    Label revision = file->revision;
    free_kernel_file(file);
    return revision;
}

TEST(utf16_is_read_in_either_byte_order)
{
    save_bytes("little.cl", "\xff\xfe\xe9\0\xac\x20\x3d\xd8\0\xde\r\0\n\0", 14);
    save_bytes("big.cl", "\xfe\xff\0\xe9\x20\xac\xd8\x3d\xde\0\0\r\0\n", 14);
    save_bytes("cut.cl", "\xff\xfe\x3d\xd8", 4);
    assert_source("little.cl", "\xc3\xa9\xe2\x82\xac\xf0\x9f\x98\x80\n");
    assert_source("big.cl", "\xc3\xa9\xe2\x82\xac\xf0\x9f\x98\x80\n");
    assert_source("cut.cl",
                  "cut.cl: begins as UTF-16 and goes on as something else. Save it as UTF-8");
}

TEST(an_include_is_found_beside_the_file_that_has_it)
{
    save("k/a.cl",
         "/*!\n[config]\n!*/\n// #include \"no.h\"\n  # include \"in/b.h\" /* two\nlines */\n"
         "#include <c.h>\n#include \"gone.h\"\n");
    save("k/in/b.h", "\xef\xbb\xbf#include \"c.h\"\r\nb");
    save("k/in/c.h", "near\n");
    save("k/c.h", "far\n");
    assert_source("k/a.cl",
                  "#line 4\n// #include \"no.h\"\n  \n#line 1 \"in/b.h\"\n#line 1 \"c.h\"\nnear\n"
                  "#line 2 \"in/b.h\"\nb\n#line 7 \"a.cl\"\n#include <c.h>\n#include \"gone.h\"\n");
    KernelFile *file = read_kernel_file("k/a.cl", READ_ALL);
    assert_int_equal(file->missing_include_count, 1);
    assert_string_equal(file->missing_includes[0].name, "gone.h");
    assert_string_equal(file->missing_includes[0].file, "a.cl");
    assert_int_equal(file->missing_includes[0].line, 8);
    free_kernel_file(file);
}

TEST(a_web_of_guarded_headers_stays_small)
{
    enum { HEADERS = 40 };
    for (int i = 0; i < HEADERS; i++)
        save(label("%d.h", i).text,
             label("#ifndef H%d\n#define H%d\n#include \"%d.h\"\n#include \"%d.h\"\n#endif\n", i, i,
                   (i + 1) % HEADERS, (i + 2) % HEADERS)
                 .text);
    save("a.cl", "#include \"0.h\"\n");
    KernelFile *file = read_kernel_file("a.cl", READ_ALL);
    assert_null(file->problem);
    assert_non_null(strstr(file->source, "#define H39\n"));
    assert_in_range(strlen(file->source), 1, 200 * HEADERS);
    free_kernel_file(file);
}

TEST(includes_that_multiply_are_refused)
{
    for (int i = 0; i < 40; i++)
        save(label("%d.h", i).text,
             label("#include \"%d.h\"\n#include \"%d.h\"\n", i + 1, i + 1).text);
    save("a.cl", "#include \"0.h\"\n");
    KernelFile *file = read_kernel_file("a.cl", READ_ALL);
    assert_true(file->problem && ends_with(file->problem, "a program may have 20,000 includes"));
    free_kernel_file(file);
}

TEST(an_absolute_folder_reaches_neither_the_source_nor_a_written_file)
{
    char *here = real_path("."), *options = format("-DA -I \"%s/my headers\" -I near", here);
    char *text = format("/*!\n[config]\nbuild_options: %s\n!*/\n#include <b.h>\n#include \"c.h\"\n",
                        options);
    save("a.cl", text);
    save("my headers/b.h", "b\n");
    save("near/c.h", "c\n");
    assert_source("a.cl", "#line 5\n#line 1 \"b.h\"\nb\n#line 6 \"a.cl\"\n#include \"c.h\"\n");

    KernelFile *file = read_kernel_file("a.cl", READ_ALL);
    assert_int_equal(file->missing_include_count, 0);
    char *problem, *written = kernel_file_text(file, &problem);
    assert_string_equal(written,
                        "/*!\n[config]\nbuild_options: -DA -I near\n!*/\n\n#line 1 \"b.h\"\nb\n"
                        "#line 6 \"a.cl\"\n#line 1 \"c.h\"\nc\n#line 7 \"a.cl\"\n");
    file->source = "#include NAME\n";
    assert_null(kernel_file_text(file, &problem));
    assert_string_equal(problem, "a.cl:1: #include NAME: a macro names the file, so it would not "
                                 "be found on another machine");
    free_kernel_file(file);
    free(problem);
    free(written);
    free(text);
    free(options);
    free(here);
}

TEST(the_revision_covers_every_file_that_is_used)
{
    const char *header =
        "[config]\nprogram_source_file: in/p.cl\n[test]\narg_in: 0 int file \"d 1\"\n";
    save("a.program_test", header);
    save("in/p.cl", "#include \"b.h\"\n");
    Label both = label("%s#include \"b.h\"\n", header), before = revision_of("a.program_test");
    assert_string_equal(before.text, digest_label(both.text, strlen(both.text)).text);
    static const char *const edits[][2] = {
        {"in/b.h", "1"}, {"in/b.h", "2"}, {"d 1", "1"}, {"d 1", "2"}};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        save(edits[i][0], edits[i][1]);
        Label after = revision_of("a.program_test");
        assert_string_not_equal(before.text, after.text);
        before = after;
    }
}

static KernelFile *file_with(const char *argument)
{
    return parse_kernel_file(
        "k/a.cl", label("/*!\n[config]\nkernel_name: k\n[test]\narg_in: 0 %s\n!*/", argument).text,
        READ_ALL);
}

static const int16_t six_shorts[] = {1, 2, 3, 4, 5, -6};

/* Takes over the file. */
static void assert_six_shorts(KernelFile *file, const char *problem)
{
    assert_string_equal(file->problem ? file->problem : "", problem);
    if (!file->problem)
        assert_memory_equal(file->tests[0].arguments[0].data.values, six_shorts, sizeof six_shorts);
    free_kernel_file(file);
}

TEST(a_raw_file_is_the_arguments_memory)
{
    save_bytes("k/my data", six_shorts, sizeof six_shorts);
    assert_six_shorts(file_with("buffer short2[3] file \"my data\""), "");
    assert_six_shorts(
        file_with(
            "image short file \"my data\" image_type 1d_array image_width 3 image_array_size 2 "
            "image_channel_order R image_channel_data_type SIGNED_INT16"),
        "");
    assert_six_shorts(
        file_with("buffer short3[2] file \"my data\""),
        "k/a.cl:5: data file 'my data': it holds 12 bytes of data, and the argument needs 16");
    assert_six_shorts(file_with("buffer short[6] file gone"),
                      "k/a.cl:5: data file 'gone': no such file or directory");
}

TEST(an_npy_file_must_hold_what_the_argument_says)
{
    static const char *const rows[][4] = {
        {"'<i2'", "False", "(2, 3)", ""},
        {"'<i2'", "True", "(6, 1)", ""},
        {"'<i2'", "True", "(2, 3)",
         "it is in Fortran order. Save it with numpy.ascontiguousarray()"},
        {"'>i2'", "False", "(6,)", "it is big-endian. Save it with astype('<i2')"},
        {"'<f2'", "False", "(6,)", "its dtype is '<f2', and short needs '<i2'"},
        {"[('a', '<i2')]", "False", "(6,)",
         "its dtype has fields. Save it with tofile(), under another ending"},
        {"'<i2'", "False", "(5,)", "it holds 5 values, and the argument needs 6"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Text npy = {0};
        text_add_bytes(&npy, "\x93NUMPY\1\0\x76\0", 10);
        text_add(&npy, "%-117s\n",
                 label("{'descr': %s, 'fortran_order': %s, 'shape': %s, }", rows[i][0], rows[i][1],
                       rows[i][2])
                     .text);
        text_add_bytes(&npy, (const char *)six_shorts, sizeof six_shorts);
        save_bytes("k/d.npy", npy.data, npy.length);
        assert_six_shorts(file_with("buffer short[6] file d.npy"),
                          *rows[i][3] ? label("k/a.cl:5: data file 'd.npy': %s", rows[i][3]).text
                                      : "");
        for (size_t cut = 0; cut < npy.length; cut += 9) {
            save_bytes("k/d.npy", npy.data, cut);
            KernelFile *file = file_with("buffer short[6] file d.npy");
            assert_non_null(file->problem);
            free_kernel_file(file);
        }
        free(npy.data);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(utf16_is_read_in_either_byte_order),
        IN_A_FOLDER(an_include_is_found_beside_the_file_that_has_it),
        IN_A_FOLDER(a_web_of_guarded_headers_stays_small),
        IN_A_FOLDER(includes_that_multiply_are_refused),
        IN_A_FOLDER(an_absolute_folder_reaches_neither_the_source_nor_a_written_file),
        IN_A_FOLDER(the_revision_covers_every_file_that_is_used),
        IN_A_FOLDER(a_raw_file_is_the_arguments_memory),
        IN_A_FOLDER(an_npy_file_must_hold_what_the_argument_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
