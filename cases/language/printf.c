/* printf, but for what the implementation defines: %p, and the first digit of %a. No value lies on
 * a tie, and all are exact as floats unless the row is for doubles. */
#include "rows.h"

typedef struct {
    const char *name, *statement, *expected;
    Type type;
} Print;

/* Some lines end early, where the rest is the implementation's choice. */
#define PRINTS(expected, ...) "printf(" #__VA_ARGS__ ")", expected

/* clang-format off */
static const Print prints[] = {
    {"%d and %i", PRINTS("-7 0 2147483647 -2147483648\n",
                         "%d %i %d %i\n", -7 * one, 0, INT_MAX, INT_MIN)},
    {"%u, %o, %x and %X", PRINTS("4294967295 17 beef FFFFFFFE\n",
                                 "%u %o %x %X\n", UINT_MAX, 15u, 0xbeefu, 0xfffffffeu)},
    {"An integer's width", PRINTS("[   42][42   ][-12345][   ff]\n",
                                  "[%5d][%-5d][%2d][%5x]\n", 42, 42, -12345, 255u)},
    {"An integer's precision", PRINTS("[00042][  -042][00ff  ]\n",
                                      "[%.5d][%6.3d][%-6.4x]\n", 42, -42, 255u)},
    {"Zero with no digits", PRINTS("[][][   ]\n", "[%.0d][%.x][%3.0u]\n", 0, 0u, 0u)},
    {"The flags + and space", PRINTS("[+5][-5][ 5][+5][+0]\n",
                                     "[%+d][%+d][% d][%+ d][%+d]\n", 5, -5, 5, 5, 0)},
    {"The flag 0", PRINTS("[00042][-0042][+0042][000ff]\n",
                          "[%05d][%05d][%+05d][%05x]\n", 42, -42, 42, 255u)},
    {"The flag 0 where it is ignored", PRINTS("[42   ][  042]\n", "[%-05d][%05.3d]\n", 42, 42)},
    {"The flag # on integers", PRINTS("[0xff][0XFF][017][0x00ff]\n",
                                      "[%#x][%#X][%#o][%#06x]\n", 255u, 255u, 15u, 255u)},
    {"The flag # on zero", PRINTS("[0][0][0]\n", "[%#x][%#o][%#.0o]\n", 0u, 0u, 0u)},
    {"hh and h", PRINTS("-3 250 -300 ffff\n", "%hhd %hhu %hd %hx\n",
                        (char)-3, (uchar)250, (short)-300, (ushort)65535)},
    {"hh and h of negative numbers as hexadecimal", PRINTS("fd fed4\n",
                                                           "%hhx %hx\n", (char)-3, (short)-300)},
    {"l", PRINTS("-9223372036854775808 18446744073709551615 123456789abcdef 1 40000000000\n",
                 "%ld %lu %lx %d %lo\n", LONG_MIN, ULONG_MAX, 0x123456789abcdefUL, one, 1UL << 32),
     TYPE_LONG},
    {"%f and %F", PRINTS("1.500000 -0.250000 0.000000 1024.000000\n",
                         "%f %F %f %f\n", 1.5f * one, -0.25f, 0.0f, 1024.0f)},
    {"%f with a precision", PRINTS("3 0.063 10.0 0.0009765625 0.00\n", "%.0f %.3f %.1f %.10f %.2f\n",
                                   2.75f, 0.0626220703125f, 9.96875f, 0x1p-10f, 0x1p-10f)},
    {"%f with a width and flags", PRINTS("[    1.50][1.50    ][-0001.50][+1.50][ 1.50]\n",
                                         "[%8.2f][%-8.2f][%08.2f][%+.2f][% .2f]\n",
                                         1.5f, 1.5f, -1.5f, 1.5f, 1.5f)},
    {"%f of a large number", PRINTS("1099511627776.0 100000002004087734272\n",
                                    "%.1f %.0f\n", 0x1p40f, 1e20f)},
    {"A negative zero", PRINTS("-0.0 -0\n", "%.1f %g\n", -0.0f, -0.0f)},
    {"%e and %E", PRINTS("1.536000e+03 -9.77E-04 0.0e+00 1e+02 [  1.5e+00]\n",
                         "%e %.2E %.1e %.0e [%9.1e]\n", 1536.0f, -0x1p-10f, 0.0f, 99.0f, 1.5f)},
    {"%g and %G", PRINTS("1.5 100000 1e+06 0.000976562 1.52588E-05 0\n", "%g %g %g %g %G %g\n",
                         1.5f, 1e5f, 1e6f, 0x1.fffffep-11f, 0x1p-16f, 0.0f)},
    {"%g with a precision", PRINTS("1.2e+03 3 12.3 [    2.5]\n",
                                   "%.2g %.0g %.3g [%7g]\n", 1234.0f, 2.75f, 12.3125f, 2.5f)},
    {"The flag # on reals", PRINTS("3. 3.e+00 1.50000\n", "%#.0f %#.0e %#g\n", 3.0f, 3.0f, 1.5f)},
    {"%a and %A of zero", PRINTS("0x0.00p+0 0X0.0P+0\n", "%.2a %.1A\n", 0.0f, 0.0f)},
    {"An infinity", PRINTS("-inf", "%f\n", -INFINITY)},
    {"An infinity in capitals", PRINTS("INF", "%E\n", INFINITY)},
    {"A NaN", PRINTS("nan", "%g\n", as_float(0x7fc00000))},
    {"Doubles", PRINTS("0.1000000000 1.000000000000001 1.00e+300 1e-300\n",
                       "%.10f %.15f %.2e %g\n", 0.1, 1.000000000000001, 1e300, 1e-300),
     TYPE_DOUBLE},
    {"%c", PRINTS("[a][  b][c  ]\n", "[%c][%3c][%-3c]\n", 'a', 'a' + one, 'c')},
    {"%s", PRINTS("[one][][two words]\n", "[%s][%s][%s]\n", "one", "", "two words")},
    {"%s with a width or a precision", PRINTS("[  abc][abc  ][ab][   a][]\n",
                                              "[%5s][%-5s][%.2s][%4.1s][%.0s]\n",
                                              "abc", "abc", "abc", "abc", "abc")},
    {"%s of a text with %", PRINTS("100%d 5\n", "%s %d\n", "100%d", 5)},
    {"%%", PRINTS("% 5% %d 6\n", "%% %d%% %%d %d\n", 5, 6)},
    {"%% with no arguments", PRINTS("100%\n", "100%%\n")},
    {"Escapes", PRINTS("a\tb\\n\"c\":;\n", "a\tb\\n\"c\":;\n")},
    {"Arguments of mixed sizes", PRINTS("a 2.5 -3 text 4,5 6\n", "%c %.1f %hd %s %v2hld %hhu\n",
                                        'a', 2.5f, (short)-3, "text", (int2)(4, 5), (uchar)6)},
    {"More arguments than conversions", "printf(\"%d\\n\", 1, 2, 3); printf(\"%d\\n\", 4)", "1\n4\n"},
    {"Vectors of char", PRINTS("-1,2 fa,fb,fc,fd\n", "%v2hhd %v4hhx\n",
                               (char2)(-1, 2), (uchar4)(250, 251, 252, 253))},
    {"Vectors of short", PRINTS("-300,2 1,2,3,4,5,6,7,65535\n", "%v2hd %v8hu\n",
                                (short2)(-300, 2), (ushort8)(1, 2, 3, 4, 5, 6, 7, 65535))},
    {"Vectors of three", PRINTS("1,2,3 4,5,6 7,8,9 1.0,2.0,3.0 10\n",
                                "%v3hhd %v3hd %v3hld %.1v3hlf %d\n", (char3)(1, 2, 3),
                                (short3)(4, 5, 6), (int3)(7, 8, 9), (float3)(1, 2, 3), 10)},
    {"Vectors with flags", PRINTS("[  1, -2][0x0a,0xff][+1.50 ,-2.00 ]\n",
                                  "[%3v2hld][%#04v2hlx][%-+6.2v2hlf]\n",
                                  (int2)(1, -2), (uint2)(10, 255), (float2)(1.5f, -2))},
    {"Vectors of float", PRINTS("1.5e+00,-2.0e+01 0.5,1e+10\n", "%.1v2hle %v2hlg\n",
                                (float2)(1.5f, -20), (float2)(0.5f, 1e10f))},
    {"Vectors of long", PRINTS("-1,4294967296,3\n", "%v3ld\n", (long3)(-1, 1L << 32, 3)), TYPE_LONG},
    {"Vectors of double", PRINTS("0.100000000,-2.000000000 1,2,3\n", "%.9v2lf %v3lg\n",
                                 (double2)(0.1, -2), (double3)(1, 2, 3)), TYPE_DOUBLE},
    {"Vectors of half", PRINTS("1.50,-2.00,0.25,8.00\n", "%.2v4hf\n",
                               convert_half4((float4)(1.5f, -2, 0.25f, 8))), TYPE_HALF},
    {"One line from a loop", "for (int i = 0; i < 5 * one; i++) printf(\"%d,\", i); printf(\"\\n\")",
     "0,1,2,3,4,\n"},
    {"The value returned", "printf(\"%d\\n\", printf(\"%d words\\n\", 2))", "2 words\n0\n"},
    {"The value returned with no arguments", "printf(\"%d\\n\", printf(\"word\\n\"))", "word\n0\n"},
};
/* clang-format on */

static void check_print(Test *t, const void *argument)
{
    const Row *row = argument;
    const Print *print = row->subject;
    Kernel *kernel = kernel_for(t, row);
    set_value(t, kernel, 1, INTS(1));
    if (!expect_output(t, kernel, keep(t, format("printed:\n%s", print->expected))))
        note(t, "Nothing reached standard output. The driver may print to another stream.");
}

static void conversions(Test *t)
{
    require_c_version(t, 120);
    require_arithmetic(t, TYPE_FLOAT, CL_FP_INF_NAN);
    Rows *rows = new_rows(t);
    for (const Print *print = prints; print < prints + COUNT_OF(prints); print++)
        add_row(t, rows, (Row){label("%s", print->name), print->type, .subject = print}, "%s",
                print->statement);
    run_rows(t, rows, "language_print", "", check_print);
}

static const Case cases[] = {
    {"language/printf", .asks = "Does printf follow each conversion, flag, width and precision?",
     .story = "People debug kernels by what they print, so a wrong digit misleads them.",
     .source = "The OpenCL C specification", .rule = RULE_C_PRINTF_FORMAT, .run = conversions},
};
