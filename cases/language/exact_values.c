/* Results that the text prescribes to the last bit. */
#include "expressions.h"

typedef struct {
    const char *name, *expression;
    const char *samples; /* each is x:result or x,y:result */
} Exact;

#define OF_X(function) #function, #function "(x)"
#define OF_X_AND_Y(function) #function, #function "(x, y)"
#define TEST_OF_X(function) #function, "TRUTH(" #function "(x))"
#define TEST_OF_X_AND_Y(function) #function, "TRUTH(" #function "(x, y))"
#define ZEROS "0:0 -0:-0 "
#define INFINITIES "inf:inf -inf:-inf "

/* From Edge Case Behavior, and annex F.9 of C99, to which it refers. */
static const Exact edges[] = {
    {OF_X(acos), "1:0 2:nan -2:nan"},
    {OF_X(acosh), "1:0 0.5:nan -inf:nan inf:inf"},
    {OF_X(acospi), "1:0 2:nan -2:nan"},
    {OF_X(asin), ZEROS "2:nan -2:nan"},
    {OF_X(asinh), ZEROS INFINITIES},
    {OF_X(asinpi), ZEROS "2:nan -2:nan"},
    {OF_X(atan), ZEROS "nan:nan"},
    {OF_X_AND_Y(atan2), "0,0:0 -0,0:-0 0,3:0 -0,3:-0 3,inf:0 -3,inf:-0"},
    {OF_X_AND_Y(atan2pi), "0,-0:1 -0,-0:-1 0,0:0 -0,0:-0 0,-3:1 -0,-3:-1 -0,3:-0 -3,0:-0.5 "
                          "3,-0:0.5 -3,-inf:-1 -3,inf:-0 inf,3:0.5 -inf,-inf:-0.75 inf,inf:0.25"},
    {OF_X(atanh), ZEROS "1:inf -1:-inf 2:nan"},
    {OF_X(atanpi), ZEROS "inf:0.5 -inf:-0.5"},
    {OF_X(cbrt), ZEROS INFINITIES},
    {OF_X(ceil), ZEROS INFINITIES "-0.75:-0 0.25:1"},
    {OF_X_AND_Y(copysign), "3,-0:-3 -3,0:3 0,-inf:-0 -inf,1:inf"},
    {OF_X(cos), "0:1 -0:1 inf:nan -inf:nan"},
    {OF_X(cosh), "0:1 -0:1 inf:inf -inf:inf"},
    {OF_X(cospi), "0:1 -0:1 0.5:0 1.5:0 -0.5:0 -1.5:0 510.5:0 inf:nan"},
    {OF_X(erf), ZEROS "inf:1 -inf:-1"},
    {OF_X(erfc), "inf:0 -inf:2"},
    {OF_X(exp), "0:1 -0:1 -inf:0 inf:inf nan:nan"},
    {OF_X(exp2), "0:1 -0:1 -inf:0 inf:inf nan:nan"},
    {OF_X(exp10), "-inf:0 inf:inf nan:nan"},
    {OF_X(expm1), ZEROS "-inf:-1 inf:inf"},
    {OF_X_AND_Y(fdim), "1,nan:nan nan,1:nan 1,3:0 inf,inf:0 3,1:2"},
    {OF_X(floor), ZEROS INFINITIES "0.75:0 -0.25:-1"},
    {OF_X_AND_Y(fmax), "nan,-3:-3 -3,nan:-3 nan,nan:nan -inf,2:2"},
    {OF_X_AND_Y(fmin), "nan,3:3 3,nan:3 nan,nan:nan inf,2:2"},
    {OF_X_AND_Y(fmod), "0,3:0 -0,3:-0 0,nan:nan inf,3:nan 3,0:nan -3,inf:-3 -7,2:-1"},
    {"fract", "fract(x, &second)", ZEROS "inf:0 -inf:-0 nan:nan -1.25:0.75"},
    {"fract's whole part", "(fract(x, &second), second)", ZEROS INFINITIES "nan:nan -1.25:-2"},
    {"frexp", "frexp(x, &whole)", ZEROS INFINITIES "nan:nan -12:-0.75"},
    {"frexp's exponent", "(frexp(x, &whole), REAL(whole))", "0:0 inf:0 -inf:0 nan:0 -12:4"},
    {OF_X_AND_Y(hypot), "inf,nan:inf nan,-inf:inf -3,0:3 -0,-0:0"},
    {"ldexp", "ldexp(x, WHOLE(y))", "-0,5:-0 inf,-5:inf 3,0:3 1,5000:inf -1,5000:-inf 3,-2:0.75"},
    {OF_X(lgamma), "1:0 2:0 0:inf -3:inf inf:inf -inf:inf"},
    {OF_X(log), "0:-inf -0:-inf 1:0 -1:nan inf:inf"},
    {OF_X(log2), "0:-inf -0:-inf 1:0 -1:nan inf:inf"},
    {OF_X(log10), "0:-inf -0:-inf 1:0 -1:nan inf:inf"},
    {OF_X(log1p), ZEROS "-1:-inf -2:nan inf:inf"},
    {OF_X(logb), "0:-inf -0:-inf inf:inf -inf:inf -12:3"},
    {"modf", "modf(x, &second)", ZEROS "inf:0 -inf:-0 nan:nan -3:-0 -1.25:-0.25"},
    {"modf's whole part", "(modf(x, &second), second)", ZEROS INFINITIES "nan:nan -0.25:-0"},
    {OF_X_AND_Y(pow), "0,-3:inf -0,-3:-inf -0,-2:inf -0,3:-0 -0,2:0 -0,-inf:inf -1,inf:1 1,nan:1 "
                      "nan,0:1 -2,0.5:nan 0.5,-inf:inf 2,-inf:0 -inf,-3:-0 -inf,3:-inf -inf,2:inf"},
    {"pown", "pown(x, WHOLE(y))", "0,0:1 nan,0:1 inf,0:1 -0,-3:-inf -0,-2:inf -0,2:0 -0,3:-0"},
    {OF_X_AND_Y(powr), "3,0:1 -0,-3:inf 0,-inf:inf -0,3:0 1,7:1 -1,2:nan 0,0:nan inf,0:nan "
                       "1,inf:nan 1,nan:nan nan,0:nan"},
    {OF_X_AND_Y(remainder), "inf,3:nan 3,0:nan 5,2:1 7,2:-1 -4,2:-0"},
    {"remquo", "remquo(x, y, &whole)", "inf,3:nan 3,0:nan nan,3:nan 7,2:-1"},
    {"remquo's quotient", "(remquo(x, y, &whole), REAL(whole))", "inf,3:0 3,0:0 nan,3:0 -7,2:-4"},
    {OF_X(rint), ZEROS INFINITIES "-0.5:-0 0.5:0 1.5:2 2.5:2"},
    {"rootn", "rootn(x, WHOLE(y))", "-0,-3:-inf -0,-2:inf -0,2:0 -0,3:-0 -4,2:nan 4,0:nan"},
    {OF_X(round), ZEROS INFINITIES "-0.25:-0 0.5:1 -2.5:-3"},
    {OF_X(sin), ZEROS "inf:nan -inf:nan"},
    {OF_X(sinh), ZEROS INFINITIES},
    {OF_X(sinpi), ZEROS "1:0 2:0 1023:0 -1:-0 -2:-0 -1023:-0 inf:nan"},
    {OF_X(sqrt), ZEROS "inf:inf -1:nan"},
    {OF_X(tan), ZEROS "inf:nan -inf:nan"},
    {OF_X(tanh), ZEROS "inf:1 -inf:-1"},
    {OF_X(tanpi), ZEROS "1:-0 2:0 -1:0 -2:-0 0.5:inf 1.5:-inf -0.5:-inf -1.5:inf inf:nan"},
    {OF_X(tgamma), "0:inf -0:-inf -3:nan -inf:nan inf:inf"},
    {OF_X(trunc), ZEROS INFINITIES "-0.75:-0 0.75:0"},
    {TEST_OF_X(isfinite), "0:1 -3:1 inf:0 -inf:0 nan:0"},
    {TEST_OF_X(isinf), "0:0 -3:0 inf:1 -inf:1 nan:0"},
    {TEST_OF_X(isnan), "0:0 -3:0 inf:0 -inf:0 nan:1"},
    {TEST_OF_X(isnormal), "0:0 -3:1 0x1p-14:1 inf:0 nan:0"},
    {TEST_OF_X(signbit), "0:0 -0:1 -3:1 inf:0 -inf:1"},
    {TEST_OF_X_AND_Y(isequal), "0,-0:1 nan,nan:0 inf,inf:1 1,2:0"},
    {TEST_OF_X_AND_Y(isnotequal), "0,-0:0 nan,nan:1 inf,inf:0 1,2:1"},
    {TEST_OF_X_AND_Y(islessgreater), "0,-0:0 nan,1:0 -inf,inf:1 2,1:1"},
    {TEST_OF_X_AND_Y(isunordered), "nan,1:1 1,nan:1 inf,-inf:0"},
};

#define JUST_BELOW_ONE "fract just below 1", "fract(x, &second)"
static const Exact float_edge = {JUST_BELOW_ONE, "-0x1p-40:0x1.fffffep-1"};
static const Exact double_edge = {JUST_BELOW_ONE, "-0x1p-70:0x1.fffffffffffffp-1"};
static const Exact half_edge = {JUST_BELOW_ONE, "-0x1p-13:0x1.ffcp-1 -0x1p-14:0x1.ffcp-1"};

/* From 2048 to 4096, halves are 2 apart. None of these is subnormal. */
static const Exact half_arithmetic[] = {
    {"A sum", "x + y", "2048,1:2048 2048,3:2052 65504,15:65504 65504,16:inf 1,-1:0 -0,-0:-0"},
    {"A difference", "x - y", "2052,1:2052 2050,1:2048 -65504,16:-inf inf,inf:nan"},
    {"A product", "x * y", "683,3:2048 293,7:2052 256,256:inf -0,3:-0 inf,0:nan"},
    {"A negation", "-x", "0:-0 -0:0 inf:-inf 3:-3"},
    {"fma", "fma(x, x, y)", "0x1.004p0,-0x1.008p-1:0x1.008p-1 45,-2024:1 47,-2208:1 256,-65504:32"},
    {"A comparison", "TRUTH(x < y)", "-2,-1:1 -1,-2:0 -0,0:0 nan,1:0 -inf,65504:1"},
    {"nextafter", "nextafter(x, y)", "1,2:0x1.004p0 1,0:0x1.ffcp-1 65504,inf:inf -inf,0:-65504"},
    {"A subnormal's class", "TRUTH(isnormal(x))", "0x1p-15:0 -0x1p-24:0 0x1p-14:1"},
    {"To int", "REAL(WHOLE(x))", "2.75:2 -2.75:-2 65504:65504"},
    {"To int, rounded", "REAL(JOIN(WIDE(convert_int), _rte)(x))", "2.5:2 3.5:4 -2.75:-3"},
    {"From int", "REAL(WHOLE(x) + WHOLE(y))", "2048,1:2048 2048,3:2052 -2048,-3:-2052"},
    {"From int, downwards", "JOIN(WIDE(convert_half), _rtn)(WHOLE(x) + WHOLE(y))",
     "2048,3:2050 -2048,-1:-2050 65504,100:65504"},
    {"From float", "REAL(WIDE(convert_float)(x) + WIDE(convert_float)(y))",
     "2048,1:2048 2048,1.25:2050 65504,16:inf"},
    {"From float, upwards",
     "JOIN(WIDE(convert_half), _rtp)(WIDE(convert_float)(x) + WIDE(convert_float)(y))",
     "2048,0.25:2050 -2048,-1.75:-2048 -65504,-100:-65504 65504,1:inf"},
    {"From float, towards zero",
     "JOIN(WIDE(convert_half), _rtz)(WIDE(convert_float)(x) + WIDE(convert_float)(y))",
     "2048,1.75:2048 -2048,-3:-2050 65504,100:65504"},
};

static void check_samples(Test *t, const void *argument)
{
    const Row *row = argument;
    const char *samples = ((const Exact *)row->subject)->samples;
    Type type = row->type;
    size_t count = 0;
    for (const char *letter = samples; *letter; letter++)
        count += *letter == ':';

    Data x = blank(t, type, count), y = blank(t, type, count), expected = blank(t, type, count);
    char *next = (char *)samples;
    for (size_t i = 0; i < count; i++) {
        put_element(x, i, bits_of_real(type, strtod(next, &next)));
        if (*next == ',')
            put_element(y, i, bits_of_real(type, strtod(next + 1, &next)));
        put_element(expected, i, bits_of_real(type, strtod(next + 1, &next)));
    }
    expected.tolerance.has_signed_zeros = true;
    expect_evaluation(t, row, x, y, expected);
}

static void add_exact(Test *t, Rows *rows, Type type, unsigned lanes, const Exact *exact)
{
    Label name = lanes > 1 ? label("%s, %u lanes", exact->name, lanes) : label("%s", exact->name);
    add_row(t, rows, (Row){name, type, .subject = exact, .lanes = lanes}, "result = %s",
            exact->expression);
}

static void check_edges(Test *t, Type type, const Exact *own_edge)
{
    require_arithmetic(t, type, CL_FP_INF_NAN);
    for (unsigned lanes = 1; lanes <= (is_thorough(t) ? 4 : 1); lanes += 3) {
        Rows *rows = new_rows(t);
        rows->per_program = lanes > 1 ? 16 : 40;
        for (size_t i = 0; i < COUNT_OF(edges); i++)
            add_exact(t, rows, type, lanes, &edges[i]);
        add_exact(t, rows, type, lanes, own_edge);
        run_rows(t, rows, "language_evaluate", evaluation_options(type, lanes, "").text,
                 check_samples);
    }
}

static void float_edges(Test *t)
{
    check_edges(t, TYPE_FLOAT, &float_edge);
}

static void double_edges(Test *t)
{
    check_edges(t, TYPE_DOUBLE, &double_edge);
}

static void half_edges(Test *t)
{
    check_edges(t, TYPE_HALF, &half_edge);
}

static void half_rounding(Test *t)
{
    require_arithmetic(t, TYPE_HALF, CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST);
    for (unsigned lanes = 1; lanes <= 4; lanes += 3) {
        Rows *rows = new_rows(t);
        for (size_t i = 0; i < COUNT_OF(half_arithmetic); i++)
            add_exact(t, rows, TYPE_HALF, lanes, &half_arithmetic[i]);
        run_rows(t, rows, "language_evaluate", evaluation_options(TYPE_HALF, lanes, "").text,
                 check_samples);
    }
}

static const Case cases[] = {
    {"language/edge-cases-float",
     .asks = "Do math functions give the listed floats for zeros, infinities and NaN?",
     .story = "The sign of the zero from sinpi, cospi and tanpi followed the argument's parity.",
     .source = "PoCL, 2026: https://github.com/pocl/pocl/pull/2322", .rule = RULE_C_EDGE_CASES,
     .run = float_edges},
    {"language/edge-cases-double",
     .asks = "Do math functions give the listed doubles for zeros, infinities and NaN?",
     .story = "Numerical code branches on the signs of zeros, on infinities and on NaN.",
     .source = "The OpenCL C specification", .rule = RULE_C_EDGE_CASES, .run = double_edges},
    {"language/edge-cases-half",
     .asks = "Do math functions give the listed halves for zeros, infinities and NaN?",
     .story =
         "isnan of one half gave -1, as for a vector, and fract of a tiny negative one gave 1.",
     .source = "PoCL, 2026: https://github.com/pocl/pocl/pull/2227 and "
               "https://github.com/pocl/pocl/pull/2219",
     .rule = RULE_C_EDGE_CASES, .run = half_edges},
    {"language/half-arithmetic",
     .asks = "Are sums, products and conversions of halves rounded rightly?",
     .story = "Programs that save memory with half precision rely on its rounding and its classes.",
     .source = "The OpenCL C specification", .rule = RULE_C_HALF_ARITHMETIC, .run = half_rounding},
};
