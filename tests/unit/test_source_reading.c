/* What is learnt from a program's text without a compiler. */
#include "unit.h"

#include <stdlib.h>
#include <string.h>

#include "kernel_file/latitude.h"
#include "kernel_file/types.h"
#include "model/attempt.h"
#include "reduce/tidy.h"

TEST(structs_are_laid_out_unless_something_is_in_doubt)
{
    static const char *const rows[][2] = {
        {"typedef struct { char a, b[3]; unsigned int c; } T;", "struct{char,char[3],uint}"},
        {"struct P { int x; }; struct T {\n struct P p; float2 v; };",
         "struct{struct{int},float2}"},
        {"#define R double\ntypedef struct tag { R x; } T;", "struct{double}"},
        {"typedef struct { char a; int b; } __attribute__((packed)) T;", ""},
        {"#pragma pack(1)\ntypedef struct { char a; int b; } T;", ""},
        {"typedef struct { int a[N]; } T;", ""},
        {"typedef struct { global int *p; } T;", ""},
        {"typedef struct {\n#if A\nint a;\n#endif\nint b; } T;", ""},
        {"#if A\ntypedef struct { int a; } T;\n#else\ntypedef struct { long a; } T;\n#endif", ""},
        {"typedef struct { int a;", ""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_string_equal(struct_named(rows[i][0], "T").text, rows[i][1]);
    assert_string_equal(element_type_of("typedef struct { float re, im; } T;", "T").text, "float");
}

TEST(outputs_may_vary_only_for_a_reason_in_the_kernel_itself)
{
    static const struct {
        const char *source;
        bool has_group, may_vary;
    } rows[] = {
        {"kernel void k(global int *p) { if (*p) atomic_inc(p); }", true, false},
        {"kernel void k(global int *p) { p[atomic_inc(p)] = 1; }", true, true},
        {"kernel void k(global int *p) { p[1] = (short)atomic_inc(p); }", true, true},
        {"kernel void k(global int *p) { int a[] = {atomic_inc(p)}; }", true, true},
        {"kernel void k(global int *p) { atomic_inc(p) ? p[1]++ : 0; }", true, true},
        {"kernel void k(global int *p) { for (; f(p);) atomic_add(p, f(p)); }", true, false},
        {"kernel void k(global int *p) {\n#if A == 1\natomic_inc(p);\n#endif\n}", true, false},
        {"#define NEXT(p) atomic_inc(p)\nkernel void k(global int *p) { p[NEXT(p)]++; }", true,
         true},
        {"#define NEXT atomic_inc\nkernel void k(global int *p) { p[NEXT(p)]++; }", true, true},
        {"#define ADD(p) { atomic_inc(p); }\nkernel void k(global int *p) { ADD(p) }", true, false},
        {"#define ID get_local_id\nkernel void k() { ID(0); }", false, true},
        {"kernel void k(global int *p) { for (; atomic_dec(p);) f(); }", true, true},
        {"kernel void k(global int *p) { atomic_xchg(p, 1); }", true, true},
        {"kernel void k() {} kernel void j(global int *p) { *p = atomic_inc(p); }", true, false},
        {"int f() { return get_local_id(0); } kernel void k() { f(); }", true, false},
        {"int f() { return get_local_id(0); } kernel void k() { f(); }", false, true},
        {"kernel void k() { /* get_local_id(0) */ }", false, false},
        {"kernel void k(global int *p) { *p = get_sub_group_size(); }", true, true},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        FileTest test = {.kernel = "k", .local = rows[i].has_group ? RANGE(4) : NULL_RANGE};
        Latitude latitude = latitude_of(&(KernelFile){.source = rows[i].source}, &test);
        assert_int_equal(latitude.why_outputs_may_vary != NULL, rows[i].may_vary);
    }
}

TEST(a_tidy_source_has_a_statement_a_line_and_stays_so)
{
    char *tidy = tidy_source(
        "#line 9\n#define A \\\n 1 // one\ntypedef struct { int a; } T; int t[] = {1, 2};"
        "void f() { for (;;) { a - -b; }\nif (x) { } else { /* ; */ g(\"};\"); } }");
    assert_string_equal(
        tidy, "#define A 1\ntypedef struct {\n    int a;\n} T;\nint t[] = {1, 2};\nvoid f() {\n"
              "    for (;;) {\n        a - -b;\n    }\n    if (x) {\n    } else {\n        "
              "g(\"};\");\n    }\n}\n");
    char *again = tidy_source(tidy);
    assert_string_equal(again, tidy);
    free(again);
    free(tidy);
}

TEST(a_compilers_first_error_loses_its_file)
{
    assert_string_equal(first_error_in("warning: a\nerror: /tmp/x.cl:12:5: no b\n").text,
                        "line 12: no b");
    assert_string_equal(first_error_in("<kernel>:3:1: error: no c").text, "line 3: error: no c");
    assert_string_equal(first_error_in("Internal Error").text, "Internal Error");
    assert_string_equal(first_error_in("").text, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(structs_are_laid_out_unless_something_is_in_doubt),
        cmocka_unit_test(outputs_may_vary_only_for_a_reason_in_the_kernel_itself),
        cmocka_unit_test(a_tidy_source_has_a_statement_a_line_and_stays_so),
        cmocka_unit_test(a_compilers_first_error_loses_its_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
