/* Math functions of ordinary numbers, against the host's. The bounds are far wider than the
 * specification's, so that the host's own error cannot matter: only gross faults show. */
#include <float.h>
#include <math.h>

#include "expressions.h"

static const double pi = 3.14159265358979323846;

static double sine_of_turns(double x)
{
    return sin(pi * x);
}

static double cosine_of_turns(double x)
{
    return cos(pi * x);
}

static double tangent_of_turns(double x)
{
    return tan(pi * x);
}

static double power_of_ten(double x)
{
    return pow(10, x);
}

static double inverse_root(double x)
{
    return 1 / sqrt(x);
}

static double root(double x, double degree)
{
    return pow(x, 1 / degree);
}

typedef struct {
    const char *name, *expression;
    double (*of_x)(double);
    double (*of_x_and_y)(double, double);
    double y;
} Formula;

#define OF_X(function, on_host) \
    { \
#function, #function "(x)", on_host \
    }
#define OF_X_AND_Y(function, on_host, y) \
    { \
#function, #function "(x, y)", NULL, on_host, y \
    }

/* A default run takes only so many from the top. Those branch most by their argument's size. */
enum { OF_DOUBLE_VECTORS = 4, OF_FLOAT_VECTORS = 12, OF_SCALARS = 18 };
static const Formula formulas[] = {
    OF_X(sin, sin),
    OF_X(cos, cos),
    OF_X(tan, tan),
    {"sincos", "sincos(x, &second)", sin},
    OF_X(sinpi, sine_of_turns),
    OF_X(atan, atan),
    OF_X(tanh, tanh),
    OF_X(exp, exp),
    OF_X(log, log),
    OF_X(log1p, log1p),
    OF_X_AND_Y(pow, pow, 1.5),
    OF_X_AND_Y(fmod, fmod, 0.25),
    OF_X(exp2, exp2),
    OF_X(log2, log2),
    OF_X_AND_Y(powr, pow, 1.5),
    {"pown", "pown(x, WHOLE(y))", NULL, pow, 3},
    {"rootn", "rootn(x, WHOLE(y))", NULL, root, 4},
    OF_X(sqrt, sqrt),
    {"sincos's cosine", "(sincos(x, &second), second)", cos},
    OF_X(cospi, cosine_of_turns),
    OF_X(tanpi, tangent_of_turns),
    OF_X(asin, asin),
    OF_X(acos, acos),
    OF_X_AND_Y(atan2, atan2, -0.75),
    OF_X(sinh, sinh),
    OF_X(cosh, cosh),
    OF_X(asinh, asinh),
    OF_X(atanh, atanh),
    OF_X(exp10, power_of_ten),
    OF_X(expm1, expm1),
    OF_X(log10, log10),
    OF_X(rsqrt, inverse_root),
    OF_X(cbrt, cbrt),
    OF_X_AND_Y(hypot, hypot, 0.5),
    OF_X_AND_Y(remainder, remainder, 0.25),
    OF_X(erf, erf),
    OF_X(tgamma, tgamma),
};

/* Fast math is defined for the first FAST_NUMBERS alone. */
static const double numbers[] = {0.3, 0.6, 0.8, 1e-20, -3e-9, 2e-6, 2.3, -1.7, 16.2};
enum { FAST_NUMBERS = 3 };
/* Each sends its lane down another path. What becomes of that lane is not judged. */
static const double strangers[] = {0x1p25, -1e30, 1e10, 0, 1e-30, INFINITY, NAN};

typedef enum { ALONE, BESIDE_STRANGERS, UNDER_FAST_MATH } Setting;

static void check_formula(Test *t, const void *argument)
{
    const Row *row = argument;
    const Formula *formula = row->subject;
    Type type = row->type;
    size_t number_count = row->variant == UNDER_FAST_MATH ? FAST_NUMBERS : COUNT_OF(numbers);
    size_t vectors = row->variant == BESIDE_STRANGERS ? 3 * COUNT_OF(strangers) : number_count;
    size_t count = vectors * row->lanes, next = 0;

    Data x = blank(t, type, count), y = blank(t, type, 1), expected = blank(t, type, count);
    bool *is_stranger = scratch(t, count * sizeof *is_stranger);
    put_element(y, 0, bits_of_real(type, formula->y));
    for (size_t i = 0; i < count; i++) {
        size_t vector = i / row->lanes;
        is_stranger[i] = row->variant == BESIDE_STRANGERS && i % row->lanes == vector % row->lanes;
        uint64_t bits = bits_of_real(type, is_stranger[i] ? strangers[vector / 3]
                                                          : numbers[next++ % number_count]);
        double value = real_of_bits(type, bits);
        put_element(x, i, bits);
        if (!is_stranger[i])
            put_element(expected, i,
                        bits_of_real(type, formula->of_x ? formula->of_x(value)
                                                         : formula->of_x_and_y(value, formula->y)));
    }
    expected.is_struct_padding = is_stranger;
    expected.struct_size = count;
    expected.tolerance = row->variant == UNDER_FAST_MATH ? (Tolerance){0.01, .relative = 0.01}
                         : type == TYPE_FLOAT            ? (Tolerance){FLT_MIN, .relative = 1e-5}
                                                         : (Tolerance){.relative = 1e-12};
    if (row->variant == UNDER_FAST_MATH && !has_feature(t, NULL))
        judge_by(t, RULE_C_FAST_MATH, LOOSELY);
    expect_evaluation(t, row, x, y, expected);
}

static void run_formulas(Test *t, Type type, unsigned lanes, Setting setting, const char *options)
{
    size_t count = is_thorough(t)       ? COUNT_OF(formulas)
                   : lanes == 1         ? OF_SCALARS
                   : type == TYPE_FLOAT ? OF_FLOAT_VECTORS
                                        : OF_DOUBLE_VECTORS;
    Rows *rows = new_rows(t);
    rows->per_program = 48 / lanes;
    for (const Formula *formula = formulas; formula < formulas + count; formula++) {
        Label name = label("%s of %s%s", formula->name, type_name(type), lanes_suffix(lanes).text);
        add_row(t, rows, (Row){name, type, .subject = formula, .lanes = lanes, .variant = setting},
                "result = %s", formula->expression);
    }
    run_rows(t, rows, "language_evaluate", evaluation_options(type, lanes, options).text,
             check_formula);
}

static void mixed_lanes(Test *t, Type type)
{
    require_c_version(t, 110);
    require_arithmetic(t, type, CL_FP_INF_NAN);
    run_formulas(t, type, 4, BESIDE_STRANGERS, "");
    if (is_thorough(t)) {
        run_formulas(t, type, 3, BESIDE_STRANGERS, "");
        run_formulas(t, type, 8, BESIDE_STRANGERS, "");
    }
}

static void mixed_floats(Test *t)
{
    mixed_lanes(t, TYPE_FLOAT);
}

static void mixed_doubles(Test *t)
{
    mixed_lanes(t, TYPE_DOUBLE);
}

static void plain_doubles(Test *t)
{
    require_type(t, TYPE_DOUBLE);
    run_formulas(t, TYPE_DOUBLE, 1, ALONE, "");
}

static void fast_math(Test *t)
{
    const char *version = has_feature(t, NULL) ? require_feature(t, NULL) : "";
    Label options = label("-cl-fast-relaxed-math %s", version);
    run_formulas(t, TYPE_FLOAT, 1, UNDER_FAST_MATH, trim(options.text));
}

static const Case cases[] = {
    {"language/mixed-lanes-float",
     .asks = "Is each lane of a float vector right when another is huge, zero or no number?",
     .story = "One lane above 2^23 sent every lane of a sine down the path for large arguments.",
     .source = "PoCL, 2026: https://github.com/pocl/pocl/pull/2309", .rule = RULE_C_ACCURACY,
     .run = mixed_floats},
    {"language/mixed-lanes-double",
     .asks = "Is each lane of a double vector right when another is huge, zero or no number?",
     .story = "A vector library may take one path for all lanes when a single lane needs it.",
     .source = "The OpenCL C specification", .rule = RULE_C_ACCURACY, .run = mixed_doubles},
    {"language/plain-doubles", .asks = "Do math functions work on ordinary doubles?",
     .story = "Builds for processors without AVX2 gave infinity for small powers.",
     .source = "PoCL, 2026: https://github.com/pocl/pocl/issues/2324", .rule = RULE_C_ACCURACY,
     .run = plain_doubles},
    {"language/fast-math", .asks = "Do math functions build and work under -cl-fast-relaxed-math?",
     .story = "A photo editor's kernels stopped building: the driver lacked its own fast log2.",
     .source = "NVIDIA 470.42, 2021: https://github.com/darktable-org/darktable/issues/9528",
     .rule = RULE_C_FAST_MATH, .run = fast_math},
};
