/* A quick look for gross faults. Its tolerance is so wide that the host's own error cannot matter.
 * builtin/build-options checks the specification's bounds, with --thorough. */
#include <math.h>

#include "rows.h"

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

static const Formula formulas[] = {
    {"sin", "sin(x)", sin},
    {"cos", "cos(x)", cos},
    {"tan", "tan(x)", tan},
    {"sincos", "sincos(x, &cosine)", sin},
    {"atan", "atan(x)", atan},
    {"tanh", "tanh(x)", tanh},
    {"exp", "exp(x)", exp},
    {"exp2", "exp2(x)", exp2},
    {"log", "log(x)", log},
    {"log2", "log2(x)", log2},
    {"log1p", "log1p(x)", log1p},
    {"sqrt", "sqrt(x)", sqrt},
    {"pow", "pow(x, y)", NULL, pow, 1.5},
    {"powr", "powr(x, y)", NULL, pow, 1.5},
    {"pown", "pown(x, (int)y)", NULL, pow, 3},
    {"rootn", "rootn(x, (int)y)", NULL, root, 4},
    {"fmod", "fmod(x, y)", NULL, fmod, 0.25},
};

/* Fast math is defined for these in every function. */
static const float numbers[] = {0.3F, 0.6F, 0.8F};

static void check_formula(Test *t, const void *argument)
{
    const Row *row = argument;
    const Formula *formula = row->subject;
    Data x = values(TYPE_FLOAT, COUNT_OF(numbers), numbers);
    Data expected = blank(t, TYPE_FLOAT, COUNT_OF(numbers));
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        double value =
            formula->of_x ? formula->of_x(numbers[i]) : formula->of_x_and_y(numbers[i], formula->y);
        put_element(expected, i, bits_of_real(TYPE_FLOAT, value));
    }
    expected.tolerance = (Tolerance){0.01, .relative = 0.01};
    x.count = USUAL_GROUP;
    if (!has_feature(t, NULL))
        judge_by(t, RULE_C_FAST_MATH, LOOSELY);

    Kernel *kernel = kernel_for(t, row);
    Buffer *out = set_output(t, kernel, 1, TYPE_FLOAT, x.count);
    set_buffer(t, kernel, 2, buffer(t, x));
    set_value(t, kernel, 3, VALUES(TYPE_FLOAT, float, (float)formula->y));
    launch_items(t, kernel, x.count);
    expect_data(t, "The result", out, expected);
}

static void fast_math(Test *t)
{
    const char *version = has_feature(t, NULL) ? require_feature(t, NULL) : "";
    Label options = label("-cl-fast-relaxed-math %s", version);
    Rows *rows = new_rows(t);
    rows->per_program = COUNT_OF(formulas);
    for (const Formula *formula = formulas; formula < formulas + COUNT_OF(formulas); formula++)
        add_row(t, rows, (Row){label("%s", formula->name), TYPE_FLOAT, .subject = formula},
                "result = %s", formula->expression);
    run_rows(t, rows, "language_fast_math", trim(options.text), check_formula);
}

static const Case cases[] = {
    {"language/fast-math", .asks = "Do math functions build and work under -cl-fast-relaxed-math?",
     .story = "A photo editor's kernels stopped building: the driver lacked its own fast log2.",
     .source = "NVIDIA 470.42, 2021: https://github.com/darktable-org/darktable/issues/9528",
     .rule = RULE_C_FAST_MATH, .run = fast_math},
};
